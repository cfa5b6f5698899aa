#include "core/cfg/graph.h"

#include <stdbool.h>

/* Sorts the edges by one of their ends, keeping their order, and stores where each block's begin.  */
static const edge_id *group_edges(const cfg_graph *graph, bool by_source,
                                  const uint32_t **start_out, arena *pool)
{
    uint32_t *start = ARENA_ZERO(pool, uint32_t, graph->n_blocks + 2);
    edge_id *sorted = ARENA_RAW(pool, edge_id, graph->n_edges);
    for (edge_id e = 0; e < graph->n_edges; e++)
        start[(by_source ? graph->edges[e].from : graph->edges[e].to) + 2]++;
    for (block_id b = 0; b < graph->n_blocks; b++)
        start[b + 2] += start[b + 1];
    for (edge_id e = 0; e < graph->n_edges; e++)
        sorted[start[(by_source ? graph->edges[e].from : graph->edges[e].to) + 1]++] = e;
    *start_out = start;
    return sorted;
}

cfg_graph cfg_build(uint32_t n_blocks, block_id entry, const cfg_edge *edges, uint32_t n_edges,
                    arena *pool)
{
    cfg_graph graph = {.n_blocks = n_blocks, .n_edges = n_edges, .entry = entry, .edges = edges};
    graph.succs = group_edges(&graph, true, &graph.succ_start, pool);
    graph.preds = group_edges(&graph, false, &graph.pred_start, pool);
    return graph;
}
