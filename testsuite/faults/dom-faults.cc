/* Gives the dom pass a wrong tree.  */
#include "gcc/gcc.h"

#include "gcc/dom/analysis.h"
#include "seeding.h"

static dom_tree build_wrong_tree(const cfg_graph *graph, const dom_tree *right, arena *pool);

WRAP(dom_tree, dom_build, "dom_build",
     (const cfg_graph *graph, const cfg_order *order, arena *pool))
{
    dom_tree tree = real_dom_build(graph, order, pool);
    bool is_wrong = !strcmp(current_pass->name, "rtlbe_dom") &&
                    is_seeded(graph->entry == ENTRY_BLOCK ? "dom-wrong-idom" : "dom-wrong-ipdom");
    return is_wrong ? build_wrong_tree(graph, &tree, pool) : tree;
}

/* The tree of GRAPH with one more edge, from the entry to the deepest block: a sound tree in every
   way, but not GRAPH's.  */
static dom_tree build_wrong_tree(const cfg_graph *graph, const dom_tree *right, arena *pool)
{
    cfg_edge *edges = ARENA_RAW(pool, cfg_edge, graph->n_edges + 1);
    memcpy(edges, graph->edges, graph->n_edges * sizeof *edges);
    block_id deepest = graph->entry;
    for (block_id b = NUM_FIXED_BLOCKS; b < graph->n_blocks; b++)
        if (right->depth[b] > right->depth[deepest])
            deepest = b;
    edges[graph->n_edges] = {graph->entry, deepest};
    cfg_graph other = cfg_build(graph->n_blocks, graph->entry, edges, graph->n_edges + 1, pool);
    cfg_order order = cfg_walk(&other, pool);
    return real_dom_build(&other, &order, pool);
}
