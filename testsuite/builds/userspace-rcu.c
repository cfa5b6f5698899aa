/* What liburcu has in its headers: barriers, atomic operations, and its wait-free and lock-free
   containers under several threads.  */
/* NOLINTNEXTLINE: the name is the library's, and asks for its inline functions.  */
#define _LGPL_SOURCE

#include <assert.h>
#include <pthread.h>

#include <urcu/lfstack.h>
#include <urcu/rculist.h>
#include <urcu/uatomic.h>
#include <urcu/wfcqueue.h>
#include <urcu/wfstack.h>

enum { THREADS = 3, TURNS = 500 };

typedef struct item {
    struct cds_wfcq_node queued;
    struct cds_wfs_node stacked;
    struct cds_lfs_node pushed;
    struct cds_list_head listed;
    long value;
} item;

static item items[THREADS][TURNS];
static struct cds_wfcq_head head;
static struct cds_wfcq_tail tail;
static struct cds_wfs_stack wait_free;
static struct cds_lfs_stack lock_free;
static CDS_LIST_HEAD(list);
static unsigned long total;
static int lock;

static void *work(void *own)
{
    for (item *each = own; each != (item *)own + TURNS; each++) {
        CMM_STORE_SHARED(each->value, each - (item *)own);
        cmm_smp_wmb();
        cds_wfcq_node_init(&each->queued);
        cds_wfcq_enqueue(&head, &tail, &each->queued);
        cds_wfs_node_init(&each->stacked);
        cds_wfs_push(&wait_free, &each->stacked);
        cds_lfs_push(&lock_free, &each->pushed);
        uatomic_add(&total, each->value);
        while (uatomic_cmpxchg(&lock, 0, 1))
            caa_cpu_relax();
        cds_list_add_rcu(&each->listed, &list);
        assert(uatomic_xchg(&lock, 0) == 1);
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    cds_wfcq_init(&head, &tail);
    cds_wfs_init(&wait_free);
    cds_lfs_init(&lock_free);
    for (int i = 0; i < THREADS; i++)
        assert(!pthread_create(&threads[i], NULL, work, items[i]));
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    cmm_smp_mb();

    unsigned long sums[4] = {0};
    for (struct cds_wfcq_node *node; (node = cds_wfcq_dequeue_blocking(&head, &tail));)
        sums[0] += caa_container_of(node, item, queued)->value;
    for (struct cds_wfs_node *node; (node = cds_wfs_pop_blocking(&wait_free));)
        sums[1] += caa_container_of(node, item, stacked)->value;
    for (struct cds_lfs_node *node; (node = cds_lfs_pop_blocking(&lock_free));)
        sums[2] += caa_container_of(node, item, pushed)->value;
    for (struct cds_list_head *link = list.next; link != &list; link = CMM_LOAD_SHARED(link->next))
        sums[3] += caa_container_of(link, item, listed)->value;
    for (int i = 0; i < 4; i++)
        assert(sums[i] == THREADS * TURNS * (TURNS - 1) / 2 && sums[i] == uatomic_read(&total));
    return 0;
}
