/* What an answer costs for each call of the function.  Allocators take their prices from here.

   Each edit, each kept copy and constant, and each point of penalty costs its price times the
   frequency of its block.  A move of 16 bytes between banks counts as two.  A preserved register
   that the prologue does not save anyway costs the highest save price among the blocks that write
   it.  */
#pragma once

#include "core/cfg/loops.h"
#include "core/ra/model/model.h"

typedef struct ra_score {
    double moves, loads, stores, remats, saves, penalties;
    double total;
} ra_score;

/* ANSWER is whole, and obeys the rules.  */
ra_score ra_score_answer(const ra_problem *problem, const ra_answer *answer, arena *pool);

static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float ra_remat_cost(const ra_problem *problem, insn_id constant)
{
    return problem->costs->remat * (float)problem->insns[constant].remat_cost;
}

/* What one run costs of an edit, of a copy that is kept, and of an instruction's alternative.  */
float ra_edit_price(const ra_problem *problem, const ra_edit *edit);
float ra_copy_price(const ra_problem *problem, const ra_answer *answer, insn_id copy);
float ra_penalty_price(const ra_problem *problem, const ra_answer *answer, insn_id insn);

/* How often the blocks run from which LOOP's header is entered.  */
float ra_loop_entries(const ra_problem *problem, const loop_forest *forest, loop_id loop);

/* By block: how often a register would be saved if only that block wrote it.  The epilogue pass
   puts the save round the block, or round a loop that holds it, whichever runs least.  */
const float *ra_save_frequencies(const ra_problem *problem, const loop_forest *forest, arena *pool);

/* The same, for a caller that has not found the loops.  */
const float *ra_find_save_frequencies(const ra_problem *problem, arena *pool);

/* A save goes with the prologue, or runs with such a FREQUENCY if that is cheaper.  */
static inline float ra_save_cost(const ra_problem *problem, unsigned bank, float frequency)
{
    const ra_costs *costs = problem->costs;
    if (problem->for_size)
        return costs->save[bank];
    return lesser((costs->store[bank] + costs->load[bank]) * frequency, costs->save[bank]);
}

/* What two registers cost that one instruction saves and one restores.  */
static inline float ra_saved_pair_cost(const ra_costs *costs, unsigned bank)
{
    return lesser(costs->store[bank] + costs->load[bank], 2 * costs->save[bank]);
}

/* By block: what a save costs if only that block writes the register.  */
const float *ra_save_prices(const ra_problem *problem, unsigned bank, arena *pool);
