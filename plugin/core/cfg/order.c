#include "core/cfg/order.h"

cfg_order cfg_walk(const cfg_graph *graph, arena *pool)
{
    uint32_t n = graph->n_blocks;
    block_id *preorder = ARENA_RAW(pool, block_id, n);
    block_id *rpo = ARENA_RAW(pool, block_id, n) + n;
    uint32_t *pre_index = ARENA_ONES(pool, uint32_t, n);
    uint32_t *rpo_index = ARENA_ONES(pool, uint32_t, n);
    uint32_t *parent = ARENA_RAW(pool, uint32_t, n);
    uint32_t *next_succ = ARENA_RAW(pool, uint32_t, n);

    uint32_t reached = 1;
    preorder[0] = graph->entry;
    pre_index[graph->entry] = 0;
    parent[0] = NO_ID;
    next_succ[0] = graph->succ_start[graph->entry];
    for (uint32_t at = 0; at != NO_ID;) {
        if (next_succ[at] == graph->succ_start[preorder[at] + 1]) {
            *--rpo = preorder[at];
            at = parent[at];
            continue;
        }
        block_id to = graph->edges[graph->succs[next_succ[at]++]].to;
        if (pre_index[to] != NO_ID)
            continue;
        parent[reached] = at;
        at = pre_index[to] = reached++;
        preorder[at] = to;
        next_succ[at] = graph->succ_start[to];
    }
    for (uint32_t i = 0; i < reached; i++)
        rpo_index[rpo[i]] = i;
    return (cfg_order){reached, rpo, preorder, rpo_index, pre_index, parent};
}
