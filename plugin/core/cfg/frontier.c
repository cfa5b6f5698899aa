#include "core/cfg/frontier.h"

/* A block is in the frontier of everything from its predecessors up to, but not at, its immediate
   dominator.  Advances CURSOR for each such pair, and stores the block there if BLOCKS is given.  */
static void climb_from_joins(const cfg_graph *graph, const dom_tree *tree, uint32_t *cursor,
                             block_id *blocks, arena *pool)
{
    block_id *last_join = ARENA_ONES(pool, block_id, graph->n_blocks);
    for (block_id join = 0; join < graph->n_blocks; join++)
        CFG_EACH_PRED (e, graph, join) {
            block_id b = graph->edges[*e].from;
            if (tree->enter[b] == NO_ID)
                continue;
            for (; b != tree->idom[join] && last_join[b] != join; b = tree->idom[b]) {
                last_join[b] = join;
                if (blocks)
                    blocks[cursor[b]] = join;
                cursor[b]++;
            }
        }
}

dom_frontiers dom_find_frontiers(const cfg_graph *graph, const dom_tree *tree, arena *pool)
{
    uint32_t n = graph->n_blocks;
    uint32_t *start = ARENA_ZERO(pool, uint32_t, n + 2);
    climb_from_joins(graph, tree, start + 2, NULL, pool);
    for (block_id b = 0; b < n; b++)
        start[b + 2] += start[b + 1];
    block_id *blocks = ARENA_RAW(pool, block_id, start[n + 1]);
    climb_from_joins(graph, tree, start + 1, blocks, pool);
    return (dom_frontiers){start, blocks, ARENA_RAW(pool, block_id, n),
                           ARENA_ZERO(pool, uint32_t, n), 0};
}

uint32_t dom_close_frontiers(dom_frontiers *frontiers, const block_id *blocks, uint32_t count)
{
    uint32_t size = 0, stamp = ++frontiers->n_closures;
    for (uint32_t i = 0; i < count + size; i++) {
        block_id b = i < count ? blocks[i] : frontiers->closure[i - count];
        for (uint32_t f = frontiers->start[b]; f < frontiers->start[b + 1]; f++) {
            block_id join = frontiers->blocks[f];
            if (frontiers->stamp[join] != stamp) {
                frontiers->stamp[join] = stamp;
                frontiers->closure[size++] = join;
            }
        }
    }
    return size;
}
