/* Other frequencies that a function may well have, where its own are only guessed.  */
#pragma once

#include "core/cfg/loops.h"
#include "core/ra/model/model.h"

/* One way for a guess to be wrong.  A block's share of its loop's turns, or of the function's calls, is
   raised to the power SHARES, and each loop's turns to the power TURNS.  A profile is
   not skewed.  Where size is the aim, TURNS only says how much more a byte counts in a loop.  */
typedef struct ra_skew {
    float shares, turns;
} ra_skew;

/* PROBLEM, or a copy of it with other frequencies.  */
const ra_problem *ra_raise_switch_loop_frequency(const ra_problem *problem,
                                                 const loop_forest *forest, arena *pool);
const ra_problem *ra_skew_frequencies(const ra_problem *problem, const loop_forest *forest,
                                      ra_skew skew, arena *pool);
