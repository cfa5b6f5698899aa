/* Dominators and post-dominators.

   A dominates B if every path from the entry to B passes through A.  B's immediate dominator is
   the nearest such block other than B, and its parent in the tree.  A block that the entry cannot
   reach is outside the tree: it dominates nothing, and nothing dominates it.

   Post-dominators are the dominators of the graph that cfg_reverse gives.  */
#pragma once

#include <stdbool.h>

#include "core/cfg/order.h"

typedef struct dom_tree {
    uint32_t n_reached;
    const block_id *idom; /* NO_ID for the entry and for blocks outside the tree.  */
    /* The tree in preorder, siblings in reverse postorder.  B is preorder[enter[B]], and
       dominates the size[B] blocks that start there.  */
    const block_id *preorder;
    const uint32_t *enter, *size;
    const uint32_t *depth; /* 0 for the entry.  */
} dom_tree;

dom_tree dom_build(const cfg_graph *graph, const cfg_order *order, arena *pool);

/* True if A lies on every path from the entry to B.  A block dominates itself.  */
static inline bool dom_dominates(const dom_tree *tree, block_id a, block_id b)
{
    return tree->enter[b] - tree->enter[a] < tree->size[a];
}

/* GRAPH with its edges turned round, entered at EXIT.  Edges keep their numbers.  After them come
   fake edges from EXIT, to each dead end and to one block of each loop that cannot be left, so that
   every block is reached.  */
cfg_graph cfg_reverse(const cfg_graph *graph, block_id exit, arena *pool);
