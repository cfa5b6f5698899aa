/* The loop forest.

   An outermost loop is a largest set of blocks that lie on cycles through each other.  Its header
   is the block that the depth-first walk meets first.  Its inner loops are those that remain when
   the header is taken away.  A loop is irreducible if it can be entered elsewhere than at its
   header; otherwise the header dominates it.

   Loop 0, LOOP_ROOT, stands for the whole function.  Loops are numbered in preorder, so a parent
   comes before its children.  */
#pragma once

#include <stdbool.h>

#include "core/cfg/order.h"

typedef uint32_t loop_id;

enum { LOOP_ROOT = 0 };

typedef struct cfg_loop {
    block_id header; /* The entry, for the root.  */
    loop_id parent;  /* NO_ID for the root.  */
    uint32_t depth;  /* 0 for the root.  */
    uint32_t size;   /* This loop and those inside it are the SIZE loops that start here.  */
    bool irreducible;
} cfg_loop;

typedef struct loop_forest {
    uint32_t n_loops;
    const cfg_loop *loops;
    const loop_id *innermost; /* By block.  The root, for a block that the entry cannot reach.  */
} loop_forest;

loop_forest loops_find(const cfg_graph *graph, const cfg_order *order, arena *pool);

/* True if INNER is OUTER or lies inside it.  */
static inline bool loop_contains_loop(const loop_forest *forest, loop_id outer, loop_id inner)
{
    return inner - outer < forest->loops[outer].size;
}

static inline bool loop_contains_block(const loop_forest *forest, loop_id loop, block_id block)
{
    return loop_contains_loop(forest, loop, forest->innermost[block]);
}
