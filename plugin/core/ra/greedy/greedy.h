/* `best': a priority queue of bundles, with eviction and splitting, after LLVM's greedy allocator
   and regalloc2.  */
#pragma once

#include "core/ra/assign/split.h"

void ra_allocate_best(const ra_problem *problem, ra_answer *answer, ra_host *host);

/* How many splits a bundle may come from before it goes to memory instead.  */
enum { MAX_SPLITS = 5 };

/* Of the bundles that span blocks.  */
typedef enum ra_order { LONGEST_FIRST, DENSEST_FIRST } ra_order;

void ra_assign_greedily(ra_state *s, ra_order order);
void ra_join_reloads(ra_state *s);
void ra_recolour(ra_state *s);

/* Plans to keep the bundle in any of REGS wherever that pays and one is free.  Gives the cost of
   the plan's stores, loads and copies.  */
float split_plan(ra_splitter *splitter, ra_mask regs);

/* Plans to keep the bundle in the register INDEX wherever that pays, and elsewhere in OTHER, which is
   free throughout.  Gives what that saves in copies, less its moves.  */
float split_plan_moves(ra_splitter *splitter, unsigned index, unsigned other);

/* The one of REGS, which is not empty, in which most of the bundle could be as things are.  */
unsigned split_choose_register(const ra_splitter *splitter, ra_mask regs);

typedef enum { PLAN_NOTHING, PLAN_SOME, PLAN_EVERYTHING } split_extent;

/* How much of the bundle the last plan keeps in registers.  */
split_extent split_plan_extent(const ra_splitter *splitter);

enum { MAX_HOLDERS = 3 };

/* A register for a bundle, and those that must make way there.  */
typedef struct ra_displacement {
    unsigned index, count;
    bundle_id holders[MAX_HOLDERS];
    float loss;
} ra_displacement;

/* Looks for a register whose holders would lose clearly less than OWN_COST.  It surveys them, and
   leaves all else as it was.  */
bool ra_plan_displacement(ra_splitter *splitter, bundle_id id, float own_cost,
                          ra_displacement *best);
