/* Proves that a function does the same after `cse', by showing that every register that is still
   read holds what it held before, at every point.  The flow graph is the same on both sides.

   The old code runs on symbols, down the dominator tree.  Where assignments to a register meet, at
   the closure of their dominance frontiers, it gets a new symbol, and so does memory.  In the state
   that this gives, each instruction must be one of these:

   kept      Its new pattern writes, stores and observes the same values as its old one, and makes
             no other load.  Two addresses are the same if their sums are.
   removed   It only sets pseudos, each of which has that value already or is read no longer.
   added     It only sets a new pseudo, and cannot trap.  It may load what the old code is sure to
             load too, before any loop turns and before any effect.

   By induction on the instructions executed, the two states then agree.  */
#pragma once

#include "core/check/equivalence.h"

typedef struct sv_problem {
    cfg_graph graph;
    eq_code old, now;
    uint32_t n_uids;
    /* The hard registers come first, then the old code's pseudos, and then the new ones.  */
    uint32_t first_pseudo, first_new_pseudo, n_regs;
    uint32_t frame_pointers[2]; /* Only an instruction that names one changes it.  */
    /* A call may return twice, so nothing is known across a call or between blocks.  */
    bool has_hidden_edges;
    bool is_little_endian;
    bool modes_may_change; /* Such as the rounding mode.  */

    /* The accesses of the new code are numbered after the old ones.  The second question is about
       the new instruction with an index, leaving its loads aside.  */
    uint32_t n_old_accesses;
    bool (*may_conflict)(const struct sv_problem *problem, uint32_t store, uint32_t load);
    bool (*may_trap)(const struct sv_problem *problem, uint32_t insn);
} sv_problem;

eq_verdict sv_prove(const sv_problem *problem, arena *pool);
