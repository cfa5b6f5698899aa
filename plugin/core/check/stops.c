#include "core/check/stops.h"

#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void check_find_stops(check_stops *stops, const checker *c)
{
    *stops = (check_stops){.c = c, .pool = c->pool};
    cfg_edge *edges = ARENA_RAW(c->pool, cfg_edge, c->edges.len);
    uint32_t n_edges = 0;
    for (check_block to = 0; to < c->blocks.len; to++) {
        const check_summary *block = &c->blocks.at[to];
        for (uint32_t e = block->edges; e != NO_ID; e = c->edges.at[e].earlier) {
            check_block from = c->edges.at[e].from;
            if (c->blocks.at[from].is_longjmp)
                VEC_PUSH(c->pool, stops->setjmps, to);
            else if (!block->is_longjmp)
                edges[n_edges++] = (cfg_edge){from, to};
        }
    }
    stops->graph = cfg_build(c->blocks.len, 0, edges, n_edges, c->pool);
    cfg_order order = cfg_walk(&stops->graph, c->pool);
    stops->tree = dom_build(&stops->graph, &order, c->pool);
    stops->frontiers = dom_find_frontiers(&stops->graph, &stops->tree, c->pool);
}

/* Lists the stops of BLOCKS by their places in the preorder.  One may come twice.  */
static void sort_stops(check_stops *stops, const id_vec *blocks)
{
    uint32_t n_joins = dom_close_frontiers(&stops->frontiers, blocks->at, blocks->len);
    stops->sorted.len = 0;
    VEC_PUSH(stops->pool, stops->sorted, 0);
    for (uint32_t i = 0; i < blocks->len + n_joins; i++) {
        check_block block = i < n_joins ? stops->frontiers.closure[i] : blocks->at[i - n_joins];
        if (stops->tree.enter[block] != NO_ID)
            VEC_PUSH(stops->pool, stops->sorted, stops->tree.enter[block]);
    }
    qsort(stops->sorted.at, stops->sorted.len, sizeof(uint32_t), ascending);
}

static void add_stretch(check_stops *stops, check_stop_set *set, uint32_t from)
{
    if (set->len && VEC_LAST(*set).from == from)
        set->len--;
    VEC_PUSH(stops->pool, *set, {from, VEC_LAST(stops->open)});
}

/* Ends the open subtrees, but for the entry's, that do not reach as far as PLACE.  */
static void close_subtrees(check_stops *stops, check_stop_set *set, uint32_t place)
{
    while (stops->open.len > 1) {
        check_block last = VEC_LAST(stops->open);
        uint32_t end = stops->tree.enter[last] + stops->tree.size[last];
        if (end > place)
            return;
        stops->open.len--;
        add_stretch(stops, set, end);
    }
}

static void find_stretches(check_stops *stops, check_stop_set *set, const id_vec *blocks)
{
    sort_stops(stops, blocks);
    stops->open.len = 0;
    VEC_EACH (place, stops->sorted) {
        close_subtrees(stops, set, *place);
        VEC_PUSH(stops->pool, stops->open, stops->tree.preorder[*place]);
        add_stretch(stops, set, *place);
    }
    close_subtrees(stops, set, NO_ID);
}

static check_block nearest_stop(const check_stops *stops, const check_stop_set *set,
                                check_block block)
{
    uint32_t low = 0, high = set->len;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(set->at[middle].from <= stops->tree.enter[block] ? &low : &high) = middle;
    }
    return set->at[low].block;
}

static check_stop_set *set_for(check_stops *stops, uint64_t key)
{
    uint32_t *index = check_map_at(&stops->set_at, key, stops->pool);
    if (*index == NO_ID) {
        *index = stops->sets.len;
        VEC_PUSH(stops->pool, stops->sets, {0});
    }
    return &stops->sets.at[*index];
}

check_block check_stop_for_value(check_stops *stops, check_value value, check_block block)
{
    /* Registers are few, and every call writes many of them, so they take one step at a time.  */
    if (stops->tree.enter[block] == NO_ID || value.kind == CHECK_OPERATION ||
        (value.kind == CHECK_INCOMING && check_is_register(value.id)))
        return block;
    if (value.kind != CHECK_INCOMING)
        return 0;
    check_stop_set *set = set_for(stops, value.id / CHECK_GRANULE);
    if (!set->len) {
        stops->writers.len = 0;
        check_list_writers(stops->c, value.id, &stops->writers);
        find_stretches(stops, set, &stops->writers);
    }
    return nearest_stop(stops, set, block);
}

check_block check_stop_for_setjmp(check_stops *stops, check_block setjmp, check_block block)
{
    if (stops->tree.enter[block] == NO_ID)
        return block;
    if (!stops->setjmps.len)
        return 0;
    check_stop_set *set = set_for(stops, (uint64_t)1 << 32 | setjmp);
    if (!set->len)
        find_stretches(stops, set, setjmp == NO_ID ? &stops->setjmps : &(id_vec){&setjmp, 1, 1});
    return nearest_stop(stops, set, block);
}
