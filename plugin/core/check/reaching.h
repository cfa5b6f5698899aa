/* Lets a claim leap over the blocks that cannot change it.  Private to the checker.

   The *definitions* of a set of blocks are the entry, the set itself, and the joins where paths
   from it meet, as in SSA form.  No block of the set runs between any block's end and the end of
   the nearest definition that dominates it.  */
#pragma once

#include "core/cfg/frontier.h"
#include "core/check/symbols.h"

/* From this place in the dominator tree's preorder on, the nearest definition is BLOCK.  */
typedef struct check_stretch {
    uint32_t from;
    check_block block;
} check_stretch;

typedef VEC(check_stretch) check_stretches;

typedef struct check_definitions {
    const checker *c;
    arena *pool;
    cfg_graph graph; /* Without the edges of longjmp.  */
    dom_tree tree;
    dom_frontiers frontiers;
    id_vec setjmps;
    check_map set_at;          /* By granule, or by setjmp.  */
    VEC(check_stretches) sets; /* Each is made when it is first needed.  */
    id_vec writers, sorted, open;
} check_definitions;

void check_find_definitions(check_definitions *defs, const checker *c);

/* Each of these gives the nearest definition that dominates BLOCK, which may be BLOCK itself.  */

/* For the blocks that may change VALUE.  */
check_block check_reaching_for_value(check_definitions *defs, check_value value, check_block block);

/* For the block SETJMP, which begins where a setjmp returns.  NO_ID stands for all such.  */
check_block check_reaching_for_setjmp(check_definitions *defs, check_block setjmp,
                                      check_block block);

/* The nearer of two definitions for one block.  */
static inline check_block check_nearer_definition(const check_definitions *defs, check_block a,
                                                  check_block b)
{
    return a == b || defs->tree.depth[a] > defs->tree.depth[b] ? a : b;
}
