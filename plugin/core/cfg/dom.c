/* Semi-NCA (Georgiadis, 2005).  While the tree is being found, a block goes by its place in the
   depth-first preorder.  */
#include "core/cfg/dom.h"

/* The part of the depth-first tree whose semidominators are known, with compressed paths.  */
typedef struct semi_forest {
    uint32_t *ancestor;
    uint32_t *least; /* The least semidominator from a block up to, but not at, its ancestor.  */
    uint32_t *path;
} semi_forest;

/* The least semidominator among FROM and those of its ancestors that come after LIMIT.  */
static uint32_t least_semidominator(const semi_forest *forest, uint32_t from, uint32_t limit)
{
    uint32_t length = 0;
    for (uint32_t v = from; forest->ancestor[v] > limit; v = forest->ancestor[v])
        forest->path[length++] = v;
    while (length--) {
        uint32_t v = forest->path[length], up = forest->ancestor[v];
        if (forest->least[up] < forest->least[v])
            forest->least[v] = forest->least[up];
        forest->ancestor[v] = forest->ancestor[up];
    }
    return forest->least[from];
}

static const uint32_t *find_semidominators(const cfg_graph *graph, const cfg_order *order,
                                           arena *pool)
{
    uint32_t n = order->n_reached;
    uint32_t *semi = ARENA_RAW(pool, uint32_t, n);
    semi_forest forest = {ARENA_RAW(pool, uint32_t, n), ARENA_RAW(pool, uint32_t, n),
                          ARENA_RAW(pool, uint32_t, n)};
    for (uint32_t w = n - 1; w > 0; w--) {
        uint32_t best = order->parent[w];
        CFG_EACH_PRED (e, graph, order->preorder[w]) {
            uint32_t v = order->pre_index[graph->edges[*e].from];
            if (v != NO_ID && v > w)
                v = least_semidominator(&forest, v, w);
            if (v < best)
                best = v;
        }
        semi[w] = forest.least[w] = best;
        forest.ancestor[w] = order->parent[w];
    }
    return semi;
}

/* A block's immediate dominator is the first dominator of its depth-first parent that does not
   come after its semidominator.  The skips are those of Myers's random-access stack.  */
static void link_blocks(dom_tree *tree, const cfg_graph *graph, const cfg_order *order, arena *pool)
{
    const uint32_t *semi = find_semidominators(graph, order, pool);
    block_id *idom = ARENA_ONES(pool, block_id, graph->n_blocks);
    /* By block: an ancestor, spaced so that any climb takes logarithmic time.  */
    block_id *skip = ARENA_ONES(pool, block_id, graph->n_blocks);
    uint32_t *depth = ARENA_ZERO(pool, uint32_t, graph->n_blocks);
    skip[graph->entry] = graph->entry;
    for (uint32_t w = 1; w < order->n_reached; w++) {
        block_id block = order->preorder[w], up = order->preorder[order->parent[w]];
        while (order->pre_index[up] > semi[w])
            up = order->pre_index[skip[up]] > semi[w] ? skip[up] : idom[up];
        block_id far = skip[up];
        idom[block] = up;
        depth[block] = depth[up] + 1;
        skip[block] = depth[up] - depth[far] == depth[far] - depth[skip[far]] ? skip[far] : up;
    }
    tree->idom = idom;
    tree->depth = depth;
}

/* Reverse postorder puts each block after its dominators, so no walk of the tree is needed.  */
static void number_blocks(dom_tree *tree, const cfg_graph *graph, const cfg_order *order,
                          arena *pool)
{
    uint32_t *size = ARENA_ZERO(pool, uint32_t, graph->n_blocks);
    uint32_t *enter = ARENA_ONES(pool, uint32_t, graph->n_blocks);
    block_id *preorder = ARENA_RAW(pool, block_id, order->n_reached);
    uint32_t end = order->n_reached;
    for (uint32_t i = end - 1; i > 0; i--) {
        block_id block = order->rpo[i];
        size[tree->idom[block]] += ++size[block];
    }
    uint32_t *next_free = ARENA_RAW(pool, uint32_t, graph->n_blocks);
    size[graph->entry]++;
    for (uint32_t i = 0; i < end; i++) {
        block_id block = order->rpo[i];
        enter[block] = i ? next_free[tree->idom[block]] : 0;
        if (i)
            next_free[tree->idom[block]] += size[block];
        next_free[block] = enter[block] + 1;
        preorder[enter[block]] = block;
    }
    tree->size = size;
    tree->enter = enter;
    tree->preorder = preorder;
}

dom_tree dom_build(const cfg_graph *graph, const cfg_order *order, arena *pool)
{
    dom_tree tree = {.n_reached = order->n_reached};
    link_blocks(&tree, graph, order, pool);
    number_blocks(&tree, graph, order, pool);
    return tree;
}
