#include <stdlib.h>

#include "core/debug/merges.h"

void vt_list_place(vt_joiner *j, vt_place place, enum vt_mark mark)
{
    if (!j->marks[place])
        VEC_PUSH(j->history->fn->pool, j->places, place);
    j->marks[place] |= mark;
}

static vt_sum low_on(const vt_history *h, trie path, vt_place place, unsigned bits)
{
    return vt_low_sum(&h->values, trie_get(&h->states, path, place), bits);
}

/* True if X and Y have one root and differ by DISTANCE.  */
static bool differ_by(vt_sum x, vt_sum y, vt_sum distance)
{
    uint64_t error =
        (x.offset - y.offset - distance.offset) | (x.scaled - y.scaled - distance.scaled);
    return x.root == y.root && !(x.bits < 64 ? error << (64 - x.bits) : error);
}

static vt_sum distance_between(vt_sum x, vt_sum y)
{
    return (vt_sum){VT_ZERO, x.bits, x.offset - y.offset, x.scaled - y.scaled};
}

/* The bits of PLACE that are known on every path.  */
static unsigned common_bits(const vt_joiner *j, vt_place place)
{
    const vt_history *h = j->history;
    unsigned bits = vt_is_cell(place) ? 0 : UINT16_MAX;
    for (uint32_t i = 0; bits && i < j->paths.len; i++) {
        unsigned own = vt_bits(&h->values, trie_get(&h->states, j->paths.at[i], place));
        bits = own < bits ? own : bits;
    }
    return bits;
}

static bool is_same_on_all_paths(const vt_joiner *j, vt_place place, unsigned bits)
{
    vt_sum first = low_on(j->history, j->paths.at[0], place, bits);
    for (uint32_t i = 1; i < j->paths.len; i++)
        if (!differ_by(low_on(j->history, j->paths.at[i], place, bits), first, (vt_sum){0}))
            return false;
    return true;
}

/* It is made from the lowest byte, so that it does not depend on the width.  */
static uint32_t signature_of(const vt_joiner *j, vt_place place)
{
    uint32_t hash = 0;
    uint64_t origin = low_on(j->history, j->paths.at[0], place, 8).offset;
    VEC_EACH (path, j->paths) {
        vt_sum low = low_on(j->history, *path, place, 8);
        hash = (hash + (low.root << 8) + (uint8_t)(low.offset - origin)) * 0x9e3779b1;
    }
    return hash >> 1 | 1;
}

static bool can_follow(const vt_joiner *j, const vt_merge *merge, const vt_merge *leader)
{
    vt_sum distance = {0};
    if (leader->leader != leader->place || leader->bits < merge->bits)
        return false;
    VEC_EACH (path, j->paths) {
        vt_sum own = low_on(j->history, *path, merge->place, merge->bits);
        vt_sum other = low_on(j->history, *path, leader->place, merge->bits);
        distance = path == j->paths.at ? distance_between(own, other) : distance;
        if (!differ_by(own, other, distance))
            return false;
    }
    return true;
}

/* Equal signatures come together.  Among those, whatever may lead comes first, and the widest of
   it.  Until they are chosen, a place that may lead is its own leader.  */
static int compare_merges(const void *first, const void *second)
{
    const vt_merge *a = first, *b = second;
    if (a->signature != b->signature)
        return a->signature < b->signature ? -1 : 1;
    if ((a->leader == NO_ID) != (b->leader == NO_ID))
        return a->leader == NO_ID ? 1 : -1;
    if (a->bits != b->bits)
        return a->bits > b->bits ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

static void choose_leaders(const vt_joiner *j, vt_merge *first, vt_merge *end)
{
    if (end - first > 1)
        qsort(first, (size_t)(end - first), sizeof *first, compare_merges);
    for (vt_merge *merge = first, *run = first; merge != end; merge++) {
        run = run->signature == merge->signature ? run : merge;
        const vt_merge *leader = run;
        while (leader != merge && !can_follow(j, merge, leader))
            leader++;
        merge->leader = leader == merge ? merge->leader : leader->place;
        merge->bits = merge->leader == NO_ID ? 0 : merge->bits;
    }
}

static vt_merge propose(const vt_joiner *j, vt_place place)
{
    vt_merge merge = {place, NO_ID, common_bits(j, place), 0};
    bool is_doubted = j->marks[place] & VT_DOUBTED;
    if (!merge.bits || (!is_doubted && is_same_on_all_paths(j, place, merge.bits)))
        return merge;
    merge.leader = vt_is_variable(j->history->fn, place) ? NO_ID : place;
    if (!is_doubted)
        merge.signature = signature_of(j, place);
    else if (merge.leader == NO_ID)
        merge.bits = 0;
    return merge;
}

void vt_find_merges(vt_joiner *j, vt_merges *merges)
{
    const vt_history *h = j->history;
    trie first = j->paths.at[0];
    VEC_EACH (merge, *merges)
        vt_list_place(j, merge->place, VT_MERGED_BEFORE);
    for (uint32_t i = 1; i < j->paths.len; i++) {
        j->differences.len = 0;
        trie_compare(&h->states, j->paths.at[i], j->paths.at[i - 1], &j->differences);
        VEC_EACH (difference, j->differences)
            if (difference->value)
                vt_list_place(j, difference->key, VT_LISTED);
    }

    /* Those that want a phi are gathered at the front.  */
    uint32_t n_phis = 0;
    merges->len = 0;
    VEC_EACH (place, j->places) {
        if (j->marks[*place] & VT_MERGED_BEFORE || trie_get(&h->states, first, *place)) {
            vt_merge merge = propose(j, *place);
            VEC_PUSH(h->fn->pool, *merges, merge);
            if (merge.signature) {
                VEC_LAST(*merges) = merges->at[n_phis];
                merges->at[n_phis++] = merge;
            }
        }
        j->marks[*place] = 0;
    }
    j->places.len = 0;
    if (n_phis)
        choose_leaders(j, merges->at, merges->at + n_phis);
}

/* The merges of a loop's header are older than FIRST, which may not bear them out.  */
static vt_id merged_value(vt_history *h, const vt_merge *merge, vt_value phi, trie first,
                          trie merged)
{
    vt_values *values = &h->values;
    vt_id own = trie_get(&h->states, first, merge->place);
    unsigned bits = vt_bits(values, own) < merge->bits ? vt_bits(values, own) : merge->bits;
    if (!bits || merge->leader == NO_ID)
        return bits ? vt_low(values, own, bits) : VT_NONE;
    vt_id lead = trie_get(&h->states, merged, merge->leader);
    if (merge->leader != merge->place && vt_bits(values, lead) >= bits) {
        vt_sum x = vt_low_sum(values, own, bits), y = low_on(h, first, merge->leader, bits);
        if (x.root == y.root)
            return vt_plus(values, lead, bits, x.offset - y.offset, x.scaled - y.scaled);
    }
    if (vt_is_variable(h->fn, merge->place))
        return VT_NONE;
    phi.bits = (uint16_t)bits;
    phi.b = merge->place;
    return vt_intern(values, phi);
}

trie vt_apply_merges(vt_history *history, const vt_merges *merges, block_id block, bool of_loop,
                     trie first)
{
    trie merged = first;
    vt_value phi = {.kind = VT_PHI, .label = block, .c = of_loop};
    VEC_EACH (merge, *merges)
        trie_set(&history->states, &merged, merge->place,
                 merged_value(history, merge, phi, first, merged));
    trie_share(&history->states);
    return merged;
}

static bool holds_of_place(const vt_history *h, block_id block, trie back, vt_place place)
{
    const vt_values *values = &h->values;
    vt_id assumed = trie_get(&h->states, h->passages[block].in, place);
    vt_id found = trie_get(&h->states, back, place);
    vt_sum sum = vt_as_sum(values, assumed);
    if (!sum.bits || vt_is_cell(place))
        return !assumed || assumed == found;
    if (vt_bits(values, found) < sum.bits)
        return false;
    const vt_value *root = vt_at(values, sum.root);
    if (root->kind != VT_PHI || root->label != block || !root->c)
        return differ_by(vt_low_sum(values, found, sum.bits), sum, (vt_sum){0});
    return vt_bits(values, trie_get(&h->states, back, root->b)) >= sum.bits &&
           differ_by(vt_low_sum(values, found, sum.bits), low_on(h, back, root->b, sum.bits), sum);
}

bool vt_merges_hold(vt_joiner *j, const vt_merges *merges, block_id block, trie back)
{
    const vt_history *h = j->history;
    VEC_EACH (merge, *merges)
        if (merge->leader != NO_ID && !holds_of_place(h, block, back, merge->place))
            return false;
    j->differences.len = 0;
    trie_compare(&h->states, back, h->passages[block].in, &j->differences);
    VEC_EACH (difference, j->differences)
        if (difference->value && !holds_of_place(h, block, back, difference->key))
            return false;
    return true;
}
