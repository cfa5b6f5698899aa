/* Renumbers slots so that those which are loaded or stored together become neighbours.

       x1 = slot 0                   x1 = slot 0
       x2 = slot 5        =>         x2 = slot 1        which one `ldp' can do

   Every two edits that could make a pair vote for their slots, by frequency.  Slots are then linked
   into chains, from the most votes down.  */
#include <stdlib.h>

#include "core/ra/reasons/edits.h"

/* How far apart two edits may be, in edits and in instructions, for the scheduler to join them.  */
enum { EDIT_WINDOW = 3, INSN_WINDOW = 6 };

typedef struct vote {
    slot_id low, high;
    float weight;
} vote;

typedef VEC(vote) vote_vec;

typedef struct link {
    slot_id neighbours[2];
    slot_id far_end; /* Of a slot at the end of its chain.  */
} link;

static bool uses_slot(const ra_edit *edit, unsigned width)
{
    return ra_edit_uses_slot(edit) && edit->width == width;
}

/* The instruction before which an edit runs.  */
static insn_id position_of(const ra_problem *problem, const ra_edit *edit)
{
    return edit->insn == NO_ID ? problem->blocks[edit->block].first_insn : edit->insn + edit->after;
}

static bool could_pair(const ra_problem *problem, const ra_edit *a, const ra_edit *b)
{
    unsigned banks = a->kind == RA_EDIT_LOAD ? a->to ^ b->to : a->from ^ b->from;
    if (a->kind != b->kind || a->width != b->width || a->block != b->block || a->slot == b->slot ||
        banks >= RA_BANK_SIZE || position_of(problem, b) - position_of(problem, a) > INSN_WINDOW)
        return false;
    for (insn_id i = position_of(problem, a); i < position_of(problem, b); i++)
        if (problem->insns[i].clobbers)
            return false;
    return true;
}

static int by_slots(const void *left, const void *right)
{
    const vote *a = left, *b = right;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    if (a->high != b->high)
        return a->high < b->high ? -1 : 1;
    return (a->weight > b->weight) - (a->weight < b->weight);
}

static int heaviest_first(const void *left, const void *right)
{
    const vote *a = left, *b = right;
    return a->weight != b->weight ? (a->weight > b->weight ? -1 : 1) : by_slots(a, b);
}

static vote_vec count_votes(const ra_state *s, const ra_edit *edits, uint32_t count, unsigned width)
{
    vote_vec votes = {0};
    for (const ra_edit *a = edits; a != edits + count; a++)
        for (const ra_edit *b = a + 1;
             uses_slot(a, width) && b != edits + count && b <= a + EDIT_WINDOW; b++)
            if (could_pair(s->problem, a, b))
                VEC_PUSH(s->pool, votes,
                         {a->slot < b->slot ? a->slot : b->slot,
                          a->slot < b->slot ? b->slot : a->slot,
                          s->problem->blocks[a->block].frequency / (float)(b - a)});
    if (!votes.len)
        return votes;
    qsort(votes.at, votes.len, sizeof(vote), by_slots);
    vote *sum = votes.at;
    for (const vote *next = sum + 1; next != votes.at + votes.len; next++)
        if (next->low == sum->low && next->high == sum->high)
            sum->weight += next->weight;
        else
            *++sum = *next;
    votes.len = (uint32_t)(sum + 1 - votes.at);
    qsort(votes.at, votes.len, sizeof(vote), heaviest_first);
    return votes;
}

static void try_link(link *links, slot_id a, slot_id b)
{
    if (links[a].neighbours[1] != NO_ID || links[b].neighbours[1] != NO_ID || links[a].far_end == b)
        return;
    links[a].neighbours[links[a].neighbours[0] != NO_ID] = b;
    links[b].neighbours[links[b].neighbours[0] != NO_ID] = a;
    slot_id first = links[a].far_end, last = links[b].far_end;
    links[first].far_end = last;
    links[last].far_end = first;
}

/* The new number of each of COUNT slots.  The chains come first, since a pair has a short
   reach.  */
static const slot_id *number_chains(const vote_vec *votes, uint32_t count, arena *pool)
{
    link *links = ARENA_RAW(pool, link, count);
    for (slot_id slot = 0; slot < count; slot++)
        links[slot] = (link){{NO_ID, NO_ID}, slot};
    VEC_EACH (v, *votes)
        try_link(links, v->low, v->high);
    slot_id *numbers = ARENA_ONES(pool, slot_id, count), next = 0;
    for (unsigned singles = 0; singles < 2; singles++)
        for (slot_id end = 0; end < count; end++) {
            if (links[end].neighbours[1] != NO_ID || (links[end].neighbours[0] == NO_ID) != singles)
                continue;
            for (slot_id slot = end, previous = NO_ID; slot != NO_ID && numbers[slot] == NO_ID;) {
                numbers[slot] = next++;
                slot_id onward = links[slot].neighbours[links[slot].neighbours[0] == previous];
                previous = slot;
                slot = onward;
            }
        }
    return numbers;
}

void ra_order_slots(ra_state *s, ra_edit *edits, uint32_t count)
{
    for (unsigned width = 0; width <= RA_16_BYTES; width++) {
        vote_vec votes =
            s->answer->n_slots[width] > 2 ? count_votes(s, edits, count, width) : (vote_vec){0};
        if (!votes.len)
            continue;
        const slot_id *numbers = number_chains(&votes, s->answer->n_slots[width], s->pool);
        for (ra_edit *edit = edits; edit != edits + count; edit++)
            if (uses_slot(edit, width))
                edit->slot = numbers[edit->slot];
        VEC_EACH (var, s->vars)
            if (var->slot != NO_ID && var->width == width)
                var->slot = numbers[var->slot];
    }
}
