/* Estimates how often a register would be saved if only one block wrote it.  The epilogue pass
   puts the save round that block, or round a loop that holds it, whichever runs least.  */
#include "core/cfg/loops.h"
#include "core/ra/state.h"

/* By loop: how often it is entered, or an outer loop is if that is less.  */
static const float *entry_frequencies(const ra_state *s, const loop_forest *forest)
{
    const cfg_graph *graph = &s->fn->graph;
    float *entries = ARENA_ZERO(s->pool, float, forest->n_loops);
    entries[LOOP_ROOT] = 1;
    for (loop_id id = 1; id < forest->n_loops; id++) {
        const cfg_loop *loop = &forest->loops[id];
        CFG_EACH_PRED (e, graph, loop->header)
            if (!loop_contains_block(forest, id, graph->edges[*e].from))
                entries[id] += s->fn->blocks[graph->edges[*e].from].frequency;
        entries[id] = lesser(loop->irreducible ? 1 : entries[id], entries[loop->parent]);
    }
    return entries;
}

void ra_find_shelters(ra_state *s)
{
    cfg_order order = cfg_walk(&s->fn->graph, s->pool);
    loop_forest forest = loops_find(&s->fn->graph, &order, s->pool);
    const float *entries = entry_frequencies(s, &forest);
    s->save_frequency = ARENA_RAW(s->pool, float, s->fn->graph.n_blocks);
    for (block_id b = 0; b < s->fn->graph.n_blocks; b++)
        s->save_frequency[b] = lesser(s->fn->blocks[b].frequency, entries[forest.innermost[b]]);
}
