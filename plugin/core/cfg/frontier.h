/* Dominance frontiers.

   The frontier of A holds the blocks where A's dominance ends: those that have a predecessor which
   A dominates, and that A does not dominate strictly.  The closure of a set of blocks is their
   frontiers, the frontiers of those, and so on: the places where values defined in the set meet.  */
#pragma once

#include "core/cfg/dom.h"

typedef struct dom_frontiers {
    /* The frontier of B is blocks[start[B]] up to blocks[start[B + 1]], in ascending order.  */
    const uint32_t *start;
    const block_id *blocks;
    /* The answer to the last dom_close_frontiers, and how it tells its marks from older ones.  */
    block_id *closure;
    uint32_t *stamp, n_closures;
} dom_frontiers;

/* Takes time and memory in proportion to the frontiers, which grow with the square of the depth
   where loops are nested.  */
dom_frontiers dom_find_frontiers(const cfg_graph *graph, const dom_tree *tree, arena *pool);

/* Puts the closure of the COUNT BLOCKS in FRONTIERS->closure and gives its size.  Takes time only
   for the frontiers that it reads, and no memory.  */
uint32_t dom_close_frontiers(dom_frontiers *frontiers, const block_id *blocks, uint32_t count);
