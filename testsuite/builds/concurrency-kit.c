/* Concurrency Kit, whose atomic operations are all asm: each width of each operation, and then its
   locks, stack and ring under several threads.  */
#include <assert.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

#include <ck_pr.h>
#include <ck_ring.h>
#include <ck_rwlock.h>
#include <ck_sequence.h>
#include <ck_spinlock.h>
#include <ck_stack.h>

enum { THREADS = 3, TURNS = 300, RING_SIZE = 1024 };

#define TRY_WIDTH(bits)                                                                            \
    static void try_##bits(uint##bits##_t start)                                                   \
    {                                                                                              \
        uint##bits##_t cells[3] = {1, 0, 2}, seen, *cell = &cells[1];                              \
        ck_pr_store_##bits(cell, start);                                                           \
        assert(ck_pr_faa_##bits(cell, 5) == start);                                                \
        ck_pr_inc_##bits(cell);                                                                    \
        ck_pr_sub_##bits(cell, 2);                                                                 \
        ck_pr_or_##bits(cell, 64);                                                                 \
        ck_pr_xor_##bits(cell, 3);                                                                 \
        assert(ck_pr_fas_##bits(cell, 9) == (((start + 4) | 64) ^ 3));                             \
        assert(!ck_pr_cas_##bits##_value(cell, 8, 1, &seen) && seen == 9);                         \
        assert(ck_pr_cas_##bits(cell, 9, 10));                                                     \
        ck_pr_neg_##bits(cell);                                                                    \
        ck_pr_not_##bits(cell);                                                                    \
        assert(ck_pr_load_##bits(cell) == 9 && cells[0] == 1 && cells[2] == 2);                    \
    }
TRY_WIDTH(8)
TRY_WIDTH(16)
TRY_WIDTH(32)
TRY_WIDTH(64)

static void try_pair(void)
{
    _Alignas(16) uint64_t pair[2] = {1, 2};
    uint64_t wrong[2] = {1, 3}, set[2] = {5, 6}, seen[2];
    assert(!ck_pr_cas_64_2_value(pair, wrong, wrong, seen) && seen[0] == 1 && seen[1] == 2);
    assert(ck_pr_cas_64_2(pair, seen, set) && pair[0] == 5 && pair[1] == 6);
}

static ck_spinlock_fas_t swapped = CK_SPINLOCK_FAS_INITIALIZER;
static ck_spinlock_cas_t compared = CK_SPINLOCK_CAS_INITIALIZER;
static ck_rwlock_t shared = CK_RWLOCK_INITIALIZER;
static ck_sequence_t sequence = CK_SEQUENCE_INITIALIZER;
static ck_stack_t stack = CK_STACK_INITIALIZER;
static ck_stack_entry_t entries[THREADS][TURNS];
static ck_ring_t ring;
static ck_ring_buffer_t slots[RING_SIZE];
static uint64_t counts[4];

static void *work(void *own)
{
    for (uintptr_t turn = 0; turn < TURNS; turn++) {
        ck_spinlock_fas_lock(&swapped);
        counts[0]++;
        assert(ck_ring_enqueue_spsc(&ring, slots, (void *)turn));
        ck_spinlock_fas_unlock(&swapped);
        ck_spinlock_cas_lock(&compared);
        counts[1]++;
        ck_spinlock_cas_unlock(&compared);
        ck_rwlock_write_lock(&shared);
        ck_sequence_write_begin(&sequence);
        counts[2]++;
        ck_sequence_write_end(&sequence);
        ck_rwlock_write_unlock(&shared);
        ck_pr_inc_64(&counts[3]);
        ck_stack_push_upmc(&stack, (ck_stack_entry_t *)own + turn);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    (void)argv;
    try_8((uint8_t)argc);
    try_16((uint16_t)(argc + 300));
    try_32((uint32_t)argc + 70000);
    try_64((uint64_t)argc << 40);
    try_pair();

    pthread_t threads[THREADS];
    ck_ring_init(&ring, RING_SIZE);
    for (int i = 0; i < THREADS; i++)
        assert(!pthread_create(&threads[i], NULL, work, entries[i]));
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    uintptr_t popped = 0, sum = 0;
    while (ck_stack_pop_upmc(&stack))
        popped++;
    for (void *item; ck_ring_dequeue_spmc(&ring, slots, &item);)
        sum += (uintptr_t)item;
    for (int i = 0; i < 4; i++)
        assert(counts[i] == popped);
    assert(popped == (uintptr_t)THREADS * TURNS && sum == popped * (TURNS - 1) / 2);
    assert(ck_sequence_read_begin(&sequence) == 2 * popped);
    return 0;
}
