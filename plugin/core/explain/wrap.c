#include "core/explain/wrap.h"

/* By block: true if it can be reached from START, forwards or backwards, past no CLOSED block.  */
static const bool *reach(const cfg_graph *graph, block_id start, bool forwards, const bool *closed,
                         arena *pool)
{
    bool *reached = ARENA_ZERO(pool, bool, graph->n_blocks);
    const uint32_t *first = forwards ? graph->succ_start : graph->pred_start;
    const edge_id *edges = forwards ? graph->succs : graph->preds;
    id_vec pending = {0};
    VEC_PUSH(pool, pending, start);
    while (pending.len) {
        block_id block = VEC_POP(pending);
        if (reached[block] || closed[block])
            continue;
        reached[block] = true;
        for (uint32_t i = first[block]; i < first[block + 1]; i++)
            VEC_PUSH(pool, pending,
                     forwards ? graph->edges[edges[i]].to : graph->edges[edges[i]].from);
    }
    return reached;
}

static bool has_way(const frame_function *fn, const bool *closed, arena *pool)
{
    return reach(&fn->graph, fn->graph.entry, true, closed, pool)[fn->exit];
}

why_framed why_not_wrapped(const frame_function *fn, const frame_plan *plan, const bool *calls,
                           arena *pool)
{
    const cfg_graph *graph = &fn->graph;
    bool *framed = ARENA_RAW(pool, bool, graph->n_blocks), any_call = false;
    bool *needy = ARENA_RAW(pool, bool, graph->n_blocks);
    for (block_id b = 0; b < graph->n_blocks; b++) {
        framed[b] = !plan || (plan->blocks[b].framed && !plan->blocks[b].copied);
        needy[b] = calls[b] || (plan && plan->blocks[b].needs);
        any_call |= calls[b];
    }
    why_framed found = {any_call && has_way(fn, calls, pool) && !has_way(fn, framed, pool), NO_ID};
    if (!found.missed || has_way(fn, needy, pool))
        return found;

    const bool *from_entry = reach(graph, graph->entry, true, calls, pool);
    const bool *to_exit = reach(graph, fn->exit, false, calls, pool);
    for (uint32_t i = 0; i < fn->order.n_reached; i++) {
        block_id b = fn->order.rpo[i];
        if (from_entry[b] && to_exit[b] && needy[b] &&
            (found.culprit == NO_ID ||
             fn->blocks[b].frequency > fn->blocks[found.culprit].frequency))
            found.culprit = b;
    }
    return found;
}
