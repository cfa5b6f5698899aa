#include <math.h>

#include "core/ra/greedy/frequencies.h"
#include "core/ra/model/score.h"

/* A block with so many successors ends in a switch or a computed jump.  */
enum { MANY_WAYS = 4 };

/* A rarer block leads to a dead end or handles an exception, and that guess is nearly always right.  */
static const float surely_cold = 0.006f;

/* Where size is the aim, a byte counts this much more for each loop that it is in.  That costs next to no
   size, and keeps spills out of loops.  */
static const float size_loop_surcharge = 0.25f;

/* Sums of such frequencies stay far below CUT_NEVER.  */
static const float greatest_frequency = 1e12f;

static bool are_guessed(const ra_problem *problem)
{
    return !problem->measured && !problem->for_size;
}

/* Makes *PROBLEM a copy, and gives its blocks.  */
static ra_block *copy_blocks(const ra_problem **problem, arena *pool)
{
    ra_problem *copy = ARENA_RAW(pool, ra_problem, 1);
    *copy = **problem;
    ra_block *blocks = ARENA_RAW(pool, ra_block, copy->graph.n_blocks);
    copy->blocks = memcpy(blocks, copy->blocks, copy->graph.n_blocks * sizeof *blocks);
    *problem = copy;
    return blocks;
}

/* A loop round a large switch has many exits, so it is guessed to end after a few turns, and each case then
   looks rarer than the function's entry.  Believing that, an allocator saves hot state round every call in
   the cases, where a preserved register would cost one save.  The loss has no bound.  So such a loop is
   taken to turn at least once for each case.  If that is wrong, the loss is at most a save of each preserved
   register.  */
const ra_problem *ra_raise_switch_loop_frequency(const ra_problem *problem,
                                                 const loop_forest *forest, arena *pool)
{
    const cfg_graph *graph = &problem->graph;
    float *factor = ARENA_ZERO(pool, float, forest->n_loops);
    bool found = false;
    for (block_id b = 0; are_guessed(problem) && b < graph->n_blocks; b++) {
        loop_id loop = forest->innermost[b];
        uint32_t ways = cfg_n_succs(graph, b);
        float turns = loop == LOOP_ROOT ? 0 : problem->blocks[forest->loops[loop].header].frequency;
        if (ways >= MANY_WAYS && turns > 0 && (float)ways > factor[loop] * turns) {
            factor[loop] = (float)ways / turns;
            found = true;
        }
    }
    if (!found)
        return problem;
    factor[LOOP_ROOT] = 1;
    for (loop_id loop = 1; loop < forest->n_loops; loop++)
        if (factor[loop] < factor[forest->loops[loop].parent])
            factor[loop] = factor[forest->loops[loop].parent];
    ra_block *blocks = copy_blocks(&problem, pool);
    for (block_id b = 0; b < graph->n_blocks; b++)
        blocks[b].frequency *= factor[forest->innermost[b]];
    return problem;
}

/* What FREQUENCY becomes in a loop whose header's goes from WAS to IS.  */
static float skewed(float frequency, float was, float is, ra_skew skew)
{
    if (frequency < surely_cold || was < surely_cold)
        return frequency;
    float share = frequency / was;
    return lesser(is * (share < 1 ? powf(share, skew.shares) : share), greatest_frequency);
}

static const ra_problem *favour_loops(const ra_problem *problem, const loop_forest *forest,
                                      float surcharge, arena *pool)
{
    ra_block *blocks = copy_blocks(&problem, pool);
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        blocks[b].frequency *= 1 + surcharge * (float)forest->loops[forest->innermost[b]].depth;
    return problem;
}

const ra_problem *ra_skew_frequencies(const ra_problem *problem, const loop_forest *forest,
                                      ra_skew skew, arena *pool)
{
    if (problem->for_size && forest->n_loops > 1)
        return favour_loops(problem, forest, size_loop_surcharge * skew.turns, pool);
    if (!are_guessed(problem) || (skew.shares == 1 && (skew.turns == 1 || forest->n_loops == 1)))
        return problem;
    float *was = ARENA_RAW(pool, float, forest->n_loops);
    float *is = ARENA_RAW(pool, float, forest->n_loops);
    was[LOOP_ROOT] = is[LOOP_ROOT] = problem->blocks[0].frequency;
    for (loop_id id = 1; id < forest->n_loops; id++) {
        loop_id parent = forest->loops[id].parent;
        was[id] = problem->blocks[forest->loops[id].header].frequency;
        float entries = lesser(ra_loop_entries(problem, forest, id), was[id]);
        is[id] = entries < surely_cold ? was[id]
                                       : lesser(skewed(entries, was[parent], is[parent], skew) *
                                                    powf(was[id] / entries, skew.turns),
                                                greatest_frequency);
    }
    ra_block *blocks = copy_blocks(&problem, pool);
    for (block_id b = 0; b < problem->graph.n_blocks; b++) {
        loop_id loop = forest->innermost[b];
        blocks[b].frequency = skewed(blocks[b].frequency, was[loop], is[loop], skew);
    }
    return ra_raise_switch_loop_frequency(problem, forest, pool);
}
