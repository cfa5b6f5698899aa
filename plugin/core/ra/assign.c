/* Gives each piece a register, or divides it until what is left fits.

   Pieces that span blocks go first, the longest first, and the others follow in order.  A piece
   takes the best free register; failing that it evicts lighter pieces; failing that it waits until
   all others have had their turn, and is then split around what is in its way.  What no register
   is worth goes to memory, and leaves an essential piece at each step that needs one.  Those always
   win, so the process ends.

   Without `thorough` there is no order, no splitting, and only essential pieces evict.  */
#include <math.h>

#include "core/ra/choose.h"
#include "core/ra/split.h"

enum {
    MAX_BLOCKERS = 8, /* Evicting more pieces than this for one is never a bargain.  */
    MAX_SPLITS = 5,
    CANDIDATES = 3, /* The registers for which a split is worked out in full.  */
};

typedef struct assigner {
    ra_state *s;
    VEC(uint64_t) heap; /* A priority in the high half, and a piece in the low.  */
    id_vec urgent;
    ra_splitter splitter;
} assigner;

static bool spans_blocks(const ra_state *s, const ra_piece *piece)
{
    return block_at(s, piece->segments.at[0].from) != block_at(s, VEC_LAST(piece->segments).to - 1);
}

static uint32_t priority(const ra_state *s, const ra_piece *piece)
{
    enum { RANGE = 1 << 28 };
    if (piece->deferred)
        return piece->length % RANGE;
    if (piece->lanes != 1 || spans_blocks(s, piece))
        return (piece->lanes != 1 ? 3U : 2U) * RANGE + piece->length % RANGE;
    return 2U * RANGE - 1 - piece->segments.at[0].from % RANGE;
}

static void enqueue(assigner *a, piece_id id)
{
    const ra_piece *piece = piece_at(a->s, id);
    if (piece->retired)
        return;
    if (piece->essential || !a->s->thorough) {
        VEC_PUSH(a->s->pool, a->urgent, id);
        return;
    }
    uint64_t key = (uint64_t)priority(a->s, piece) << 32 | ~id;
    VEC_RESERVE(a->s->pool, a->heap, 1);
    uint32_t hole = a->heap.len++;
    for (; hole && a->heap.at[(hole - 1) / 2] < key; hole = (hole - 1) / 2)
        a->heap.at[hole] = a->heap.at[(hole - 1) / 2];
    a->heap.at[hole] = key;
}

static piece_id dequeue(assigner *a)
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
    return ~(piece_id)top;
}

static void enqueue_from(assigner *a, piece_id first, piece_id end)
{
    for (piece_id id = first; id < end; id++)
        enqueue(a, id);
}

static void spill(assigner *a, piece_id id, ra_cause cause)
{
    piece_id first = a->s->pieces.len;
    ra_spill(a->s, id, cause);
    enqueue_from(a, first, a->s->pieces.len);
}

/* Among essential pieces, the one with fewer places to go comes first.  */
static bool outranks(const ra_piece *piece, const ra_piece *other)
{
    if (!piece->essential || !other->essential)
        return piece->weight > other->weight;
    int choices = __builtin_popcount(piece->starts) - __builtin_popcount(other->starts);
    return choices ? choices < 0 : piece->length > other->length;
}

static bool try_evict(assigner *a, piece_id id, ra_mask regs)
{
    ra_state *s = a->s;
    const ra_piece *piece = piece_at(s, id);
    piece_id blockers[4 * MAX_BLOCKERS];
    unsigned limit = piece->essential ? 4 * MAX_BLOCKERS : MAX_BLOCKERS, best = RA_BANK_SIZE, count;
    float least = INFINITY;
    MASK_EACH (index, regs) {
        count = 0;
        bool allowed = ra_find_blockers(s, piece, index, blockers, &count, limit);
        float cost = 0;
        for (unsigned i = 0; allowed && i < count; i++) {
            allowed = outranks(piece, piece_at(s, blockers[i]));
            cost += piece_at(s, blockers[i])->weight;
        }
        if (allowed && (cost < least || best == RA_BANK_SIZE)) {
            least = cost;
            best = index;
        }
    }
    if (best == RA_BANK_SIZE)
        return false;
    count = 0;
    ra_find_blockers(s, piece, best, blockers, &count, limit);
    for (unsigned i = 0; i < count; i++) {
        ra_vacate(s, blockers[i]);
        enqueue(a, blockers[i]);
    }
    ra_grant(s, id, best);
    return true;
}

/* Carries out the splitter's plan.  The parts wait their turn, and the rest goes to memory.  */
static void split_to_memory(assigner *a, piece_id id, ra_cause cause)
{
    if (split_plan_extent(&a->splitter) == PLAN_NOTHING) {
        spill(a, id, cause);
        return;
    }
    piece_id first = split_apply(&a->splitter), rest = a->s->pieces.len - 1;
    enqueue_from(a, first, rest);
    const ra_piece *left = piece_at(a->s, rest);
    /* Away from the hot path its saves may cost less.  */
    if (cause == CAUSE_SAVE_COST && left->refs.len && !left->retired &&
        ra_save_price(a->s, left) < ra_save_price(a->s, piece_at(a->s, id)))
        enqueue(a, rest);
    else
        spill(a, rest, cause);
}

/* Splits a piece instead of taking a register that must be saved, if that is cheaper.  */
static bool try_avoid_save(assigner *a, piece_id id, ra_choice choice)
{
    ra_state *s = a->s;
    const ra_piece *piece = piece_at(s, id);
    if (piece->essential || piece->splits >= MAX_SPLITS || s->budget <= 0)
        return false;
    split_survey(&a->splitter, id);
    float cost = split_plan(&a->splitter, ra_paid_regs(s, piece), false);
    if (cost >= choice.copies + choice.saves || split_plan_extent(&a->splitter) == PLAN_EVERYTHING)
        return false;
    split_to_memory(a, id, CAUSE_SAVE_COST);
    return true;
}

/* The register out of REGS around which the surveyed piece splits best.  */
static unsigned best_split_register(assigner *a, ra_mask regs)
{
    float promise[RA_BANK_SIZE], least = INFINITY;
    unsigned best = (unsigned)__builtin_ctz(regs);
    MASK_EACH (index, regs)
        promise[index] = split_promise(&a->splitter, index);
    for (unsigned tried = 0; tried < CANDIDATES && regs; tried++) {
        unsigned next = (unsigned)__builtin_ctz(regs);
        MASK_EACH (index, regs)
            next = promise[index] > promise[next] ? index : next;
        regs &= ~(1U << next);
        float cost = split_plan(&a->splitter, 1U << next, false);
        if (cost < least) {
            least = cost;
            best = next;
        }
    }
    return best;
}

/* Keeps the piece in one register wherever that is free.  The rest may find another.  */
static void split_around_register(assigner *a, piece_id id, ra_cause cause)
{
    ra_state *s = a->s;
    unsigned index = best_split_register(a, piece_at(s, id)->starts);
    unsigned lowest_lane = piece_at(s, id)->lowest_lane;
    split_plan(&a->splitter, 1U << index, false);
    if (split_plan_extent(&a->splitter) == PLAN_NOTHING) {
        spill(a, id, cause);
        return;
    }
    piece_id first = split_apply(&a->splitter), rest = s->pieces.len - 1;
    for (piece_id part = first; part < rest; part++)
        if (!piece_at(s, part)->retired)
            ra_grant(s, part, index + piece_at(s, part)->lowest_lane - lowest_lane);
    if (piece_at(s, rest)->refs.len > 1)
        enqueue(a, rest);
    else
        spill(a, rest, cause);
}

/* The first split ignores which register is free where, and only drops the stretches that are not
   worth one.  What is left is denser, and may win a register from others.  */
static void split(assigner *a, piece_id id, ra_cause cause)
{
    const ra_piece *piece = piece_at(a->s, id);
    if (piece->splits >= MAX_SPLITS || !piece->starts || !piece->refs.len) {
        spill(a, id, cause);
        return;
    }
    split_survey(&a->splitter, id);
    if (!piece->splits || a->s->budget <= 0) {
        split_plan(&a->splitter, piece->starts, a->s->budget > 0);
        if (split_plan_extent(&a->splitter) != PLAN_EVERYTHING) {
            split_to_memory(a, id, cause);
            return;
        }
    }
    split_around_register(a, id, cause);
}

static void place(assigner *a, piece_id id)
{
    ra_state *s = a->s;
    ra_piece *piece = piece_at(s, id);
    ra_room room = ra_room_for(s, piece);
    if (room.free) {
        ra_choice choice = ra_choose(s, piece, room.free);
        if (!s->thorough || choice.saves <= 0 || !try_avoid_save(a, id, choice))
            ra_grant(s, id, choice.index);
        return;
    }
    if ((piece->essential || (s->thorough && s->budget > 0)) && try_evict(a, id, room.movable))
        return;
    ra_cause cause = room.movable & ~s->fn->preserved[piece->bank] ? CAUSE_PRESSURE : CAUSE_CLOBBER;
    if (piece->essential) {
        s->impossible = s->steps.at[piece->refs.at[0].step].insn;
    } else if (!s->thorough) {
        spill(a, id, cause);
    } else if (!piece->deferred) {
        piece->deferred = true;
        enqueue(a, id);
    } else {
        split(a, id, cause);
    }
}

static void drain(assigner *a)
{
    while ((a->urgent.len || a->heap.len) && a->s->impossible == NO_ID)
        place(a, dequeue(a));
}

void ra_assign_registers(ra_state *s)
{
    assigner a = {.s = s, .splitter = {.s = s, .graph.pool = s->pool}};
    ra_note_wishes(s);
    for (piece_id id = 0, end = s->pieces.len; id < end; id++) {
        enqueue(&a, id);
        if (!s->thorough)
            drain(&a);
    }
    drain(&a);
}
