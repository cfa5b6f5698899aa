/* Gives each bundle a register, or divides it until what is left fits.

   Bundles that span blocks go first, the longest first, and the others follow in order.  A bundle
   takes the best free register; failing that it evicts lighter bundles; failing that it waits until
   all others have had their turn.  Then those with most to gain go first, and each is split around
   what is in its way, unless splitting that costs less.  What no register is worth goes to memory,
   and leaves an essential bundle at each step that needs one.  Those always win, so the process
   ends.  */
#include "core/ra/assign/choose.h"
#include "core/ra/assign/wishes.h"
#include "core/ra/reasons/obstacles.h"
#include "core/ra/state/state_dump.h"
#include "core/ra/greedy/greedy.h"

/* A split round the register of some copies must save this share of them.  */
static const float least_hint_gain = 0.02f;

typedef struct assigner {
    ra_state *s;
    ra_order order;
    VEC(uint64_t) heap; /* A priority in the high half, and a bundle in the low.  */
    id_vec urgent, evicted;
    ra_splitter splitter;
} assigner;

static bool spans_blocks(const ra_state *s, const ra_bundle *bundle)
{
    return block_at(s, bundle->segments.at[0].from) !=
           block_at(s, VEC_LAST(bundle->segments).to - 1);
}

enum { PRIORITY_RANGE = 1 << 28 };

/* Floats that are not negative are in the order of their bits.  */
static uint32_t rank(float amount)
{
    uint32_t bits;
    memcpy(&bits, &amount, sizeof bits);
    return bits / 8 % PRIORITY_RANGE;
}

static uint32_t priority(const assigner *a, const ra_bundle *bundle)
{
    if (bundle->deferred)
        return rank(bundle->gain);
    if (bundle->lanes != 1)
        return 3U * PRIORITY_RANGE + bundle->length % PRIORITY_RANGE;
    if (!spans_blocks(a->s, bundle))
        return 2U * PRIORITY_RANGE - 1 - bundle->segments.at[0].from % PRIORITY_RANGE;
    return 2U * PRIORITY_RANGE +
           (a->order == DENSEST_FIRST ? rank(bundle->weight) : bundle->length % PRIORITY_RANGE);
}

static void enqueue(assigner *a, bundle_id id)
{
    const ra_bundle *bundle = bundle_at(a->s, id);
    if (bundle->retired)
        return;
    if (bundle->essential) {
        VEC_PUSH(a->s->pool, a->urgent, id);
        return;
    }
    uint64_t key = (uint64_t)priority(a, bundle) << 32 | ~id;
    VEC_RESERVE(a->s->pool, a->heap, 1);
    uint32_t hole = a->heap.len++;
    for (; hole && a->heap.at[(hole - 1) / 2] < key; hole = (hole - 1) / 2)
        a->heap.at[hole] = a->heap.at[(hole - 1) / 2];
    a->heap.at[hole] = key;
}

static bundle_id dequeue(assigner *a)
{
    if (a->urgent.len)
        return VEC_POP(a->urgent);
    uint64_t *heap = a->heap.at, top = heap[0], last = VEC_POP(a->heap);
    uint32_t hole = 0;
    for (uint32_t child; (child = 2 * hole + 1) < a->heap.len; hole = child) {
        child += child + 1 < a->heap.len && heap[child + 1] > heap[child];
        if (heap[child] <= last)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return ~(bundle_id)top;
}

static void enqueue_from(assigner *a, bundle_id first, bundle_id end)
{
    for (bundle_id id = first; id < end; id++)
        enqueue(a, id);
}

static void spill(assigner *a, bundle_id id, bool by_choice)
{
    bundle_id first = a->s->bundles.len;
    ra_spill(a->s, id, by_choice);
    enqueue_from(a, first, a->s->bundles.len);
}

static bool try_evict(assigner *a, bundle_id id, ra_mask regs)
{
    a->evicted.len = 0;
    if (!ra_try_evict(a->s, id, regs, &a->evicted))
        return false;
    VEC_EACH (other, a->evicted)
        enqueue(a, *other);
    return true;
}

/* Carries out the splitter's plan.  The parts wait their turn, and the rest goes to memory.  */
static void split_to_memory(assigner *a, bundle_id id, bool by_choice)
{
    if (split_plan_extent(&a->splitter) == PLAN_NOTHING) {
        spill(a, id, by_choice);
        return;
    }
    bundle_id first = split_apply(&a->splitter), rest = a->s->bundles.len - 1;
    enqueue_from(a, first, rest);
    const ra_bundle *left = bundle_at(a->s, rest);
    /* Away from the hot path its saves may cost less.  */
    if (by_choice && left->refs.len && !left->retired &&
        ra_save_price(a->s, left) < ra_save_price(a->s, bundle_at(a->s, id)))
        enqueue(a, rest);
    else
        spill(a, rest, by_choice);
}

/* Splits a bundle instead of taking a register that must be saved, if that is cheaper.  */
static bool try_avoid_save(assigner *a, bundle_id id, ra_choice choice)
{
    ra_state *s = a->s;
    const ra_bundle *bundle = bundle_at(s, id);
    if (bundle->essential || bundle->splits >= MAX_SPLITS || s->budget <= 0)
        return false;
    split_survey(&a->splitter, id);
    float cost = split_plan(&a->splitter, ra_paid_regs(s, bundle));
    if (cost >= choice.copies + choice.saves * s->save_weight ||
        split_plan_extent(&a->splitter) == PLAN_EVERYTHING)
        return false;
    RA_TRACE(s, id, "declines a register that must be saved: that costs %.2f, and a split %.2f",
             choice.copies + choice.saves, cost);
    split_to_memory(a, id, true);
    return true;
}

/* Carries out the splitter's plan for the register INDEX.  The rest may find another.  */
static void split_around_register(assigner *a, bundle_id id, unsigned index)
{
    ra_state *s = a->s;
    unsigned lowest_lane = bundle_at(s, id)->lowest_lane;
    if (split_plan_extent(&a->splitter) == PLAN_NOTHING) {
        spill(a, id, false);
        return;
    }
    bundle_id first = split_apply(&a->splitter), rest = s->bundles.len - 1;
    for (bundle_id part = first; part < rest; part++)
        if (!bundle_at(s, part)->retired) {
            ra_grant(s, part, index + bundle_at(s, part)->lowest_lane - lowest_lane);
            RA_TRACE(s, part, "takes the register that it was split around");
        }
    if (bundle_at(s, rest)->refs.len > 1)
        enqueue(a, rest);
    else
        spill(a, rest, false);
}

/* Splits a bundle round the register of its copies, if moving in and out of that costs less than the
   copies that CHOICE leaves.  */
static bool try_hinted_register(assigner *a, bundle_id id, ra_choice choice, ra_room room)
{
    ra_state *s = a->s;
    const ra_bundle *bundle = bundle_at(s, id);
    if (bundle->essential || bundle->lanes != 1 || bundle->splits >= MAX_SPLITS || s->budget <= 0 ||
        !spans_blocks(s, bundle))
        return false;
    ra_affinity affinity;
    ra_find_affinity(s, bundle, &affinity);
    ra_mask hints = affinity.regs & bundle->starts & ~room.free & ra_paid_regs(s, bundle);
    if (!hints)
        return false;
    unsigned best = (unsigned)__builtin_ctz(hints);
    MASK_EACH (index, hints)
        best = affinity.gain[index] > affinity.gain[best] ? index : best;
    split_survey(&a->splitter, id);
    float saved = split_plan_moves(&a->splitter, best, choice.index);
    if (saved <= least_hint_gain * affinity.gain[best])
        return false;
    RA_TRACE(s, id, "is split round the register of its copies, which saves %.2f", saved);
    bundle_id first = split_apply(&a->splitter), rest = s->bundles.len - 1;
    if (s->host.explain)
        ra_note_hinted_division(s, id, best);
    for (bundle_id part = first; part < rest; part++)
        if (!bundle_at(s, part)->retired)
            ra_grant(s, part, best);
    ra_mask free = bundle_at(s, rest)->retired ? 0 : ra_room_for(s, bundle_at(s, rest)).free;
    if (free)
        ra_accept(s, rest, ra_choose(s, bundle_at(s, rest), free));
    else
        enqueue(a, rest);
    return true;
}

static void displace(assigner *a, bundle_id id, const ra_displacement *plan)
{
    ra_state *s = a->s;
    for (unsigned i = 0; i < plan->count; i++)
        ra_vacate(s, plan->holders[i]);
    ra_grant(s, id, plan->index);
    RA_TRACE(s, id, "takes a register whose holders lose only %.2f by making way", plan->loss);
    for (const bundle_id *holder = plan->holders; holder != plan->holders + plan->count; holder++) {
        ra_mask free = ra_room_for(s, bundle_at(s, *holder)).free;
        if (free) {
            ra_accept(s, *holder, ra_choose(s, bundle_at(s, *holder), free));
            continue;
        }
        split_survey(&a->splitter, *holder);
        split_plan(&a->splitter, 1U << plan->index);
        split_around_register(a, *holder, plan->index);
    }
}

/* With no budget left, a split only drops the stretches in which no register is free.  */
static void split(assigner *a, bundle_id id)
{
    const ra_bundle *bundle = bundle_at(a->s, id);
    if (bundle->splits >= MAX_SPLITS || !bundle->starts || !bundle->refs.len) {
        spill(a, id, false);
        return;
    }
    split_survey(&a->splitter, id);
    if (a->s->budget <= 0) {
        split_plan(&a->splitter, bundle->starts);
        split_to_memory(a, id, false);
        return;
    }
    unsigned index = split_choose_register(&a->splitter, bundle->starts);
    float cost = split_plan(&a->splitter, 1U << index);
    ra_displacement plan;
    if (ra_plan_displacement(&a->splitter, id, cost, &plan)) {
        displace(a, id, &plan);
        return;
    }
    if (a->splitter.bundle != id) {
        split_survey(&a->splitter, id);
        split_plan(&a->splitter, 1U << index);
    }
    split_around_register(a, id, index);
}

static void place(assigner *a, bundle_id id)
{
    ra_state *s = a->s;
    ra_bundle *bundle = bundle_at(s, id);
    ra_room room = ra_room_for(s, bundle);
    if (room.free) {
        ra_choice choice = ra_choose(s, bundle, room.free);
        if (choice.saves * s->save_weight > 0 && try_avoid_save(a, id, choice))
            return;
        if (choice.copies <= 0 || !try_hinted_register(a, id, choice, room))
            ra_accept(s, id, choice);
        return;
    }
    if ((bundle->essential || s->budget > 0) && try_evict(a, id, room.movable))
        return;
    if (bundle->essential) {
        ra_give_up(s, id);
    } else if (!bundle->deferred) {
        RA_TRACE(s, id, "waits: no register is free, and it can evict nobody");
        bundle->deferred = true;
        enqueue(a, id);
    } else {
        split(a, id);
    }
}

void ra_assign_greedily(ra_state *s, ra_order order)
{
    assigner a = {.s = s, .order = order, .splitter = {.s = s, .graph.pool = s->pool}};
    ra_note_wishes(s);
    enqueue_from(&a, 0, s->bundles.len);
    while ((a.urgent.len || a.heap.len) && !ra_is_stuck(s))
        place(&a, dequeue(&a));
    ra_end_phase(s, PHASE_ASSIGN);
}
