#include "core/check/reaching.h"

#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void check_find_definitions(check_definitions *defs, const checker *c)
{
    *defs = (check_definitions){.c = c, .pool = c->pool};
    cfg_edge *edges = ARENA_RAW(c->pool, cfg_edge, c->edges.len);
    uint32_t n_edges = 0;
    for (check_block to = 0; to < c->blocks.len; to++) {
        const check_summary *block = &c->blocks.at[to];
        for (uint32_t e = block->edges; e != NO_ID; e = c->edges.at[e].earlier) {
            check_block from = c->edges.at[e].from;
            if (c->blocks.at[from].is_longjmp)
                VEC_PUSH(c->pool, defs->setjmps, to);
            else if (!block->is_longjmp)
                edges[n_edges++] = (cfg_edge){from, to};
        }
    }
    defs->graph = cfg_build(c->blocks.len, 0, edges, n_edges, c->pool);
    cfg_order order = cfg_walk(&defs->graph, c->pool);
    defs->tree = dom_build(&defs->graph, &order, c->pool);
    defs->frontiers = dom_find_frontiers(&defs->graph, &defs->tree, c->pool);
}

/* Lists the definitions of BLOCKS by their places in the preorder.  One may come twice.  */
static void sort_definitions(check_definitions *defs, const id_vec *blocks)
{
    uint32_t n_joins = dom_close_frontiers(&defs->frontiers, blocks->at, blocks->len);
    defs->sorted.len = 0;
    VEC_PUSH(defs->pool, defs->sorted, 0);
    for (uint32_t i = 0; i < blocks->len + n_joins; i++) {
        check_block block = i < n_joins ? defs->frontiers.closure[i] : blocks->at[i - n_joins];
        if (defs->tree.enter[block] != NO_ID)
            VEC_PUSH(defs->pool, defs->sorted, defs->tree.enter[block]);
    }
    qsort(defs->sorted.at, defs->sorted.len, sizeof(uint32_t), ascending);
}

static void add_stretch(check_definitions *defs, check_stretches *set, uint32_t from)
{
    if (set->len && VEC_LAST(*set).from == from)
        set->len--;
    VEC_PUSH(defs->pool, *set, {from, VEC_LAST(defs->open)});
}

/* Ends the open subtrees, but for the entry's, that do not reach as far as PLACE.  */
static void close_subtrees(check_definitions *defs, check_stretches *set, uint32_t place)
{
    while (defs->open.len > 1) {
        check_block last = VEC_LAST(defs->open);
        uint32_t end = defs->tree.enter[last] + defs->tree.size[last];
        if (end > place)
            return;
        defs->open.len--;
        add_stretch(defs, set, end);
    }
}

static void find_stretches(check_definitions *defs, check_stretches *set, const id_vec *blocks)
{
    sort_definitions(defs, blocks);
    defs->open.len = 0;
    VEC_EACH (place, defs->sorted) {
        close_subtrees(defs, set, *place);
        VEC_PUSH(defs->pool, defs->open, defs->tree.preorder[*place]);
        add_stretch(defs, set, *place);
    }
    close_subtrees(defs, set, NO_ID);
}

static check_block nearest_definition(const check_definitions *defs, const check_stretches *set,
                                      check_block block)
{
    uint32_t low = 0, high = set->len;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(set->at[middle].from <= defs->tree.enter[block] ? &low : &high) = middle;
    }
    return set->at[low].block;
}

static check_stretches *set_for(check_definitions *defs, uint64_t key)
{
    uint32_t *index = check_map_at(&defs->set_at, key, defs->pool);
    if (*index == NO_ID) {
        *index = defs->sets.len;
        VEC_PUSH(defs->pool, defs->sets, {0});
    }
    return &defs->sets.at[*index];
}

check_block check_reaching_for_value(check_definitions *defs, check_value value, check_block block)
{
    /* Registers are few, and every call writes many of them, so they take one step at a time.  */
    if (defs->tree.enter[block] == NO_ID || value.kind == CHECK_OPERATION ||
        (value.kind == CHECK_INCOMING && check_is_register(value.id)))
        return block;
    if (value.kind != CHECK_INCOMING)
        return 0;
    check_stretches *set = set_for(defs, value.id / CHECK_GRANULE);
    if (!set->len) {
        defs->writers.len = 0;
        check_list_writers(defs->c, value.id, &defs->writers);
        find_stretches(defs, set, &defs->writers);
    }
    return nearest_definition(defs, set, block);
}

check_block check_reaching_for_setjmp(check_definitions *defs, check_block setjmp,
                                      check_block block)
{
    if (defs->tree.enter[block] == NO_ID)
        return block;
    if (!defs->setjmps.len)
        return 0;
    check_stretches *set = set_for(defs, (uint64_t)1 << 32 | setjmp);
    if (!set->len)
        find_stretches(defs, set, setjmp == NO_ID ? &defs->setjmps : &(id_vec){&setjmp, 1, 1});
    return nearest_definition(defs, set, block);
}
