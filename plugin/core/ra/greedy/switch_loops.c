/* Guards against the dearest way in which guessed frequencies are wrong.

   A loop round a large switch has many exits, so it is guessed to end after a few turns, and each
   case then looks rarer than the function's entry.  Believing that, an allocator saves hot state round
   every call in the cases, where a preserved register would cost one save.  The loss has no bound.
   So such a loop is taken to turn at least once for each case.  If that is wrong, the loss is at most
   a save of each preserved register.  */
#include "core/cfg/loops.h"
#include "core/ra/greedy/greedy.h"

/* A block with so many successors ends in a switch or a computed jump.  */
enum { MANY_WAYS = 4 };

static bool has_switch(const cfg_graph *graph)
{
    for (block_id b = 0; b < graph->n_blocks; b++)
        if (cfg_n_succs(graph, b) >= MANY_WAYS)
            return true;
    return false;
}

const ra_problem *ra_raise_switch_loop_frequency(const ra_problem *problem, arena *pool)
{
    const cfg_graph *graph = &problem->graph;
    if (problem->measured || problem->for_size || !has_switch(graph))
        return problem;
    cfg_order order = cfg_walk(graph, pool);
    loop_forest forest = loops_find(graph, &order, pool);
    float *factor = ARENA_ZERO(pool, float, forest.n_loops);
    for (uint32_t i = 0; i < order.n_reached; i++) {
        loop_id loop = forest.innermost[order.rpo[i]];
        uint32_t ways = cfg_n_succs(graph, order.rpo[i]);
        float turns = loop == LOOP_ROOT ? 0 : problem->blocks[forest.loops[loop].header].frequency;
        if (ways >= MANY_WAYS && turns > 0 && (float)ways > factor[loop] * turns)
            factor[loop] = (float)ways / turns;
    }
    factor[LOOP_ROOT] = 1;
    for (loop_id loop = 1; loop < forest.n_loops; loop++)
        if (factor[loop] < factor[forest.loops[loop].parent])
            factor[loop] = factor[forest.loops[loop].parent];

    ra_block *blocks = ARENA_RAW(pool, ra_block, graph->n_blocks);
    memcpy(blocks, problem->blocks, graph->n_blocks * sizeof *blocks);
    for (uint32_t i = 0; i < order.n_reached; i++)
        blocks[order.rpo[i]].frequency *= factor[forest.innermost[order.rpo[i]]];
    ra_problem *raised = ARENA_RAW(pool, ra_problem, 1);
    *raised = *problem;
    raised->blocks = blocks;
    return raised;
}
