/* A tree is the dominator tree if and only if (Georgiadis and Tarjan, 2016)

   - no edge enters a block from outside its parent's subtree, so each parent is a dominator; and
   - no block dominates a sibling, so each parent is the nearest one.

   The second is tried by taking each block out in turn.  That is done in a graph where a subtree
   has shrunk to its root, so that a search never leaves one family of siblings.  */
#include "core/check/dominators.h"

typedef struct tree_check {
    const cfg_graph *graph;
    const dom_tree *tree;
    arena *pool;
    block_id *path;             /* From the root to the block being visited, by depth.  */
    VEC(cfg_edge) family_edges; /* From a parent to its child, or between siblings.  */
} tree_check;

static bool is_numbered_rightly(const tree_check *c, uint32_t place)
{
    const dom_tree *tree = c->tree;
    block_id block = tree->preorder[place];
    uint32_t depth = tree->depth[block], end = place + tree->size[block];
    if (tree->enter[block] != place || end <= place || end > tree->n_reached ||
        (end < tree->n_reached && tree->depth[tree->preorder[end]] > depth))
        return false;
    if (place == 0)
        return block == c->graph->entry && depth == 0 && tree->idom[block] == NO_ID;
    return depth > 0 && depth <= tree->depth[tree->preorder[place - 1]] + 1 &&
           c->path[depth - 1] == tree->idom[block] && dom_dominates(tree, tree->idom[block], block);
}

static block_id check_parents(tree_check *c)
{
    const dom_tree *tree = c->tree;
    for (uint32_t place = 0; place < tree->n_reached; place++) {
        block_id block = tree->preorder[place];
        if (!is_numbered_rightly(c, place))
            return block;
        c->path[tree->depth[block]] = block;
        CFG_EACH_SUCC (e, c->graph, block) {
            block_id to = c->graph->edges[*e].to, parent = tree->idom[to];
            if (to == c->graph->entry)
                continue;
            if (parent == NO_ID || tree->depth[parent] > tree->depth[block] ||
                c->path[tree->depth[parent]] != parent)
                return to;
            block_id from = parent == block ? block : c->path[tree->depth[parent] + 1];
            if (from != to)
                VEC_PUSH(c->pool, c->family_edges, {from, to});
        }
    }
    return NO_ID;
}

/* Gives a child of PARENT that cannot be reached without passing AVOIDED, or NO_ID.  SEEN is marked
   with AVOIDED.  */
static block_id find_cut_off_child(const tree_check *c, const cfg_graph *families, block_id parent,
                                   block_id avoided, block_id *seen)
{
    const dom_tree *tree = c->tree;
    block_id *stack = c->path;
    uint32_t height = 0;
    seen[avoided] = avoided;
    for (stack[height++] = parent; height;) {
        block_id block = stack[--height];
        CFG_EACH_SUCC (e, families, block) {
            block_id to = families->edges[*e].to;
            if (tree->idom[to] == parent && seen[to] != avoided) {
                seen[to] = avoided;
                stack[height++] = to;
            }
        }
    }
    uint32_t end = tree->enter[parent] + tree->size[parent];
    for (uint32_t at = tree->enter[parent] + 1; at < end; at += tree->size[tree->preorder[at]])
        if (seen[tree->preorder[at]] != avoided)
            return tree->preorder[at];
    return NO_ID;
}

/* False if every sibling that BLOCK leads to has an edge from their parent as well.  */
static bool may_dominate_sibling(const dom_tree *tree, const cfg_graph *families,
                                 const bool *follows_parent, block_id block)
{
    CFG_EACH_SUCC (e, families, block)
        if (tree->idom[families->edges[*e].to] != block && !follows_parent[families->edges[*e].to])
            return true;
    return false;
}

block_id dom_check(const cfg_graph *graph, const dom_tree *tree, arena *pool)
{
    tree_check c = {graph, tree, pool, ARENA_RAW(pool, block_id, graph->n_blocks), {0}};
    block_id wrong = check_parents(&c);
    if (wrong != NO_ID)
        return wrong;
    cfg_graph families =
        cfg_build(graph->n_blocks, graph->entry, c.family_edges.at, c.family_edges.len, pool);
    bool *follows_parent = ARENA_ZERO(pool, bool, graph->n_blocks);
    VEC_EACH (edge, c.family_edges)
        follows_parent[edge->to] |= tree->idom[edge->to] == edge->from;
    block_id *seen = ARENA_ONES(pool, block_id, graph->n_blocks);
    for (uint32_t place = 1; place < tree->n_reached && wrong == NO_ID; place++) {
        block_id block = tree->preorder[place];
        if (cfg_n_preds(&families, block) == 0)
            wrong = block;
        else if (may_dominate_sibling(tree, &families, follows_parent, block))
            wrong = find_cut_off_child(&c, &families, tree->idom[block], block, seen);
    }
    return wrong;
}
