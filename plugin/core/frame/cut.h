/* The cheapest way to divide nodes into an inside and an outside: a minimum cut.  */
#ifndef RTLBE_CUT_H
#define RTLBE_CUT_H

#include <stdbool.h>

#include "core/support/vec.h"

typedef uint32_t cut_node;
typedef int64_t cut_cost;

/* These two nodes always exist, and always lie where their names say.  */
enum { CUT_INSIDE, CUT_OUTSIDE };

#define CUT_FORBIDDEN ((cut_cost)1 << 61)

typedef struct cut_arc {
    cut_node to;
    uint32_t next;
    cut_cost room;
} cut_arc;

typedef struct cut_problem {
    arena *pool;
    id_vec first_arc;  /* By node.  */
    VEC(cut_arc) arcs; /* Arcs 2K and 2K + 1 are each other's reverse.  */
} cut_problem;

cut_problem cut_start(arena *pool);
cut_node cut_add_node(cut_problem *problem);

/* A division pays COST if it has FROM inside and TO outside.  */
void cut_charge(cut_problem *problem, cut_node from, cut_node to, cut_cost cost);

/* By node, whether it lies inside.  Among equal answers this has the largest inside.  Putting every
   node but CUT_OUTSIDE inside must not be forbidden: that is also the answer to a problem which
   would take more than linear time.  */
const bool *cut_solve(cut_problem *problem);

#endif
