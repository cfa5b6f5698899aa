/* `best': a priority queue of bundles, with eviction and splitting, after LLVM's greedy allocator
   and regalloc2.  */
#ifndef RTLBE_RA_GREEDY_H
#define RTLBE_RA_GREEDY_H

#include "core/ra/common/split.h"

void ra_allocate_best(const ra_problem *problem, ra_answer *answer, ra_host *host);

void ra_assign_greedily(ra_state *s);
void ra_recolour(ra_state *s);

/* Plans to keep the bundle in any of REGS wherever that pays and one is free, or with PUSHY also
   where one could be freed.  Gives the cost of the plan's stores, loads and copies.  */
float split_plan(ra_splitter *splitter, ra_mask regs, bool pushy);

/* How much of the bundle's use could be in the register INDEX as things are.  */
float split_promise(const ra_splitter *splitter, unsigned index);

typedef enum { PLAN_NOTHING, PLAN_SOME, PLAN_EVERYTHING } split_extent;

/* How much of the bundle the last plan keeps in registers.  */
split_extent split_plan_extent(const ra_splitter *splitter);

#endif
