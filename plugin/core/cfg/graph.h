/* A control-flow graph that never changes once built.

   Blocks and edges are numbered densely from 0.  An edge keeps the number that its builder gave
   it, so callers hold what they know about edges in arrays of their own.  A block that the entry
   cannot reach is allowed.  */
#pragma once

#include "core/support/vec.h"
#include "rtlbe/allocator.h"

typedef uint32_t block_id;
typedef uint32_t edge_id;

/* Allocators are shown graphs too, so the public header has the fields.  */
typedef ra_edge cfg_edge;
typedef ra_graph cfg_graph;

/* The graph keeps EDGES.  Each block's successors and predecessors are in the order of EDGES.  */
cfg_graph cfg_build(uint32_t n_blocks, block_id entry, const cfg_edge *edges, uint32_t n_edges,
                    arena *pool);

static inline uint32_t cfg_n_succs(const cfg_graph *graph, block_id block)
{
    return graph->succ_start[block + 1] - graph->succ_start[block];
}

static inline uint32_t cfg_n_preds(const cfg_graph *graph, block_id block)
{
    return graph->pred_start[block + 1] - graph->pred_start[block];
}

/* NO_ID unless exactly one edge enters BLOCK.  */
static inline block_id cfg_only_predecessor(const cfg_graph *graph, block_id block)
{
    return cfg_n_preds(graph, block) == 1
               ? graph->edges[graph->preds[graph->pred_start[block]]].from
               : NO_ID;
}

/* Run E, a pointer to an edge_id, over the edges that leave or enter BLOCK.  */
#define CFG_EACH_SUCC(e, graph, block)                                                             \
    for (const edge_id *e = (graph)->succs + (graph)->succ_start[block];                           \
         (e) != (graph)->succs + (graph)->succ_start[(block) + 1]; (e)++)
#define CFG_EACH_PRED(e, graph, block)                                                             \
    for (const edge_id *e = (graph)->preds + (graph)->pred_start[block];                           \
         (e) != (graph)->preds + (graph)->pred_start[(block) + 1]; (e)++)
