/* Gathers events into what is worth one remark each, and sums them by loop.

   Events belong together if they have one value, and one kind of cause in one loop.  So the store
   before a loop joins the loads within it.  Outside loops, nobody can do much about a constant that
   is made again or a copy that a calling convention asks for, so those make no finding.  */
#include <stdlib.h>

#include "core/explain/findings.h"

typedef struct keyed_event {
    uint64_t key;
    const why_event *event;
} keyed_event;

static bool touches_memory(const why_event *event)
{
    return event->kind == RA_EDIT_STORE || event->kind == RA_EDIT_LOAD;
}

static bool is_routine(const why_account *account, const why_event *event)
{
    return account->forest.innermost[event->block] == LOOP_ROOT &&
           (event->kind == RA_EDIT_REMAT || event->reason.kind == RA_WHY_FIXED);
}

static uint64_t key_of(const why_account *account, const why_event *event)
{
    unsigned kind = touches_memory(event) ? RA_EDIT_LOAD : event->kind;
    return (uint64_t)event->value << 32 | account->forest.innermost[event->reason.block] << 8 |
           event->reason.kind << 2 | kind;
}

static int by_key(const void *left, const void *right)
{
    const keyed_event *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->event < b->event ? -1 : 1;
}

static const why_event *hotter(const why_account *account, const why_event *a, const why_event *b)
{
    return !a || account->frequency[b->block] > account->frequency[a->block] ? b : a;
}

static why_finding gather(const why_account *account, const keyed_event *first,
                          const keyed_event *end, arena *pool)
{
    why_finding finding = {0};
    for (const keyed_event *each = first; each != end; each++) {
        const why_event *event = each->event;
        finding.hottest = hotter(account, finding.hottest, event);
        if (event->kind == RA_EDIT_STORE)
            finding.hottest_store = hotter(account, finding.hottest_store, event);
        VEC_PUSH(pool, finding.events, (uint32_t)(event - account->events.at));
        finding.count[event->kind]++;
        finding.cost += account->frequency[event->block];
        finding.loop = account->forest.innermost[finding.hottest->block];
    }
    return finding;
}

/* Traffic to memory explains a loop before any copy does.  */
static bool says_more(const why_finding *a, const why_finding *b)
{
    if (!b || touches_memory(a->hottest) != touches_memory(b->hottest))
        return !b || touches_memory(a->hottest);
    return a->cost > b->cost;
}

static void add_to_loop(why_account *account, const why_event *event, const why_finding *finding)
{
    why_loop *loop = &account->loops[account->forest.innermost[event->block]];
    loop->runs[event->kind] += account->frequency[event->block];
    loop->cost += account->frequency[event->block];
    if (says_more(finding, loop->worst))
        loop->worst = finding;
}

void why_find(why_account *account, arena *pool)
{
    VEC(keyed_event) sorted = {0};
    VEC_EACH (event, account->events)
        if (!is_routine(account, event))
            VEC_PUSH(pool, sorted, {key_of(account, event), event});
    account->loops = ARENA_ZERO(pool, why_loop, account->forest.n_loops);
    if (!sorted.len)
        return;
    qsort(sorted.at, sorted.len, sizeof *sorted.at, by_key);

    /* The loops point into the findings, which therefore must not move.  */
    VEC_RESERVE(pool, account->findings, sorted.len);
    for (const keyed_event *first = sorted.at, *end = first; first != sorted.at + sorted.len;) {
        while (end != sorted.at + sorted.len && end->key == first->key)
            end++;
        VEC_PUSH(pool, account->findings, gather(account, first, end, pool));
        for (; first != end; first++)
            add_to_loop(account, first->event, &VEC_LAST(account->findings));
    }
}
