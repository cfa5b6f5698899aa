/* Solves a problem of dataflow that runs against the edges, such as liveness.  */
#pragma once

#include <stdbool.h>

#include "core/cfg/graph.h"

/* Works out the facts at the start of BLOCK from those at the starts of its successors, and returns
   true if they have changed.  */
typedef bool cfg_transfer(void *facts, block_id block);

/* Calls TRANSFER on every block, last first, and again on those whose successors have changed.  */
static inline void cfg_solve_backward(const cfg_graph *graph, cfg_transfer *transfer, void *facts,
                                      arena *pool)
{
    bool *settled = ARENA_ZERO(pool, bool, graph->n_blocks);
    block_id *queue = ARENA_RAW(pool, block_id, graph->n_blocks);
    for (block_id b = 0; b < graph->n_blocks; b++)
        queue[b] = graph->n_blocks - 1 - b;
    for (size_t head = 0, tail = graph->n_blocks; head != tail; head++) {
        block_id block = queue[head % graph->n_blocks];
        settled[block] = true;
        if (!transfer(facts, block))
            continue;
        CFG_EACH_PRED (e, graph, block) {
            block_id from = graph->edges[*e].from;
            if (settled[from])
                queue[tail++ % graph->n_blocks] = from;
            settled[from] = false;
        }
    }
}
