/* Lets a claim leap over the blocks that cannot change it.  Private to the checker.

   The *stops* of a set of blocks are the entry, the set itself, and the joins where paths from it
   meet: where SSA form would put the definitions and phis of a variable.  No block of the set runs
   between any block's end and the end of the nearest stop that dominates it.  */
#ifndef RTLBE_CHECK_STOPS_H
#define RTLBE_CHECK_STOPS_H

#include "core/cfg/frontier.h"
#include "core/check/symbols.h"

/* From this place in the dominator tree's preorder on, the nearest stop is BLOCK.  */
typedef struct check_stretch {
    uint32_t from;
    check_block block;
} check_stretch;

typedef VEC(check_stretch) check_stop_set;

typedef struct check_stops {
    const checker *c;
    arena *pool;
    cfg_graph graph; /* Without the edges of longjmp.  */
    dom_tree tree;
    dom_frontiers frontiers;
    id_vec setjmps;
    check_map set_at;         /* By granule, or by setjmp.  */
    VEC(check_stop_set) sets; /* Each is made when it is first needed.  */
    id_vec writers, sorted, open;
} check_stops;

void check_find_stops(check_stops *stops, const checker *c);

/* Each of these gives the nearest stop that dominates BLOCK, which may be BLOCK itself.  */

/* For the blocks that may change VALUE.  */
check_block check_stop_for_value(check_stops *stops, check_value value, check_block block);

/* For the block SETJMP, which begins where a setjmp returns.  NO_ID stands for all such.  */
check_block check_stop_for_setjmp(check_stops *stops, check_block setjmp, check_block block);

/* The nearer of two stops for one block.  */
static inline check_block check_nearer_stop(const check_stops *stops, check_block a, check_block b)
{
    return a == b || stops->tree.depth[a] > stops->tree.depth[b] ? a : b;
}

#endif
