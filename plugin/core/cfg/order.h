/* The orders that one depth-first walk from the entry gives.  */
#pragma once

#include "core/cfg/graph.h"

typedef struct cfg_order {
    uint32_t n_reached; /* The length of both orders.  */
    /* Reverse postorder: a block precedes its successors, but for those that close a cycle.  */
    const block_id *rpo;
    const block_id *preorder;
    /* By block: its place in each order, or NO_ID if the entry does not reach it.  */
    const uint32_t *rpo_index, *pre_index;
    /* By place in the preorder: the place of the block from which the walk came.  */
    const uint32_t *parent;
} cfg_order;

/* The walk takes each block's successors in their order.  */
cfg_order cfg_walk(const cfg_graph *graph, arena *pool);
