/* Havlak's loops, found from the innermost outwards by collapsing each into its header.

   An edge stays hidden until the search reaches the nearest depth-first ancestor of both its ends
   (Ramalingam, 1999), since no deeper loop can hold it.  Each edge is then followed once, however
   many irreducible loops it enters.  A block goes by its place in the preorder.  */
#include "core/cfg/loops.h"

typedef struct loop_node {
    uint32_t merged_into;             /* Union-find: leads to the outermost header found so far.  */
    uint32_t enclosing;               /* The header of the next loop out, or NO_ID.  */
    uint32_t last_descendant;         /* In the depth-first tree.  */
    uint32_t first_pred, last_pred;   /* Bounds on the predecessors of all that is merged here.  */
    edge_id hidden_edges, open_edges; /* Lists: to be shown here; shown, and leading here.  */
    uint32_t n_loops;                 /* For a header: its loop and those inside.  Otherwise 0.  */
    bool irreducible;
} loop_node;

typedef struct loop_search {
    const cfg_graph *graph;
    const cfg_order *order;
    loop_node *nodes;
    edge_id *next_edge;
} loop_search;

static void push_edge(const loop_search *s, edge_id *list, edge_id e)
{
    s->next_edge[e] = *list;
    *list = e;
}

static uint32_t representative(loop_node *nodes, uint32_t v)
{
    while (nodes[v].merged_into != v)
        v = nodes[v].merged_into = nodes[nodes[v].merged_into].merged_into;
    return v;
}

static void widen_preds(loop_node *node, uint32_t first, uint32_t last)
{
    node->first_pred = first < node->first_pred ? first : node->first_pred;
    node->last_pred = last > node->last_pred ? last : node->last_pred;
}

/* The last of the LENGTH ascending places of PATH that does not come after V.  */
static uint32_t last_not_after(const uint32_t *path, uint32_t length, uint32_t v)
{
    uint32_t low = 0;
    while (length - low > 1) {
        uint32_t middle = (low + length) / 2;
        if (path[middle] <= v)
            low = middle;
        else
            length = middle;
    }
    return path[low];
}

static void hide_edges(const loop_search *s, arena *pool)
{
    uint32_t *path = ARENA_RAW(pool, uint32_t, s->order->n_reached), length = 0;
    for (uint32_t v = 0; v < s->order->n_reached; v++) {
        while (length && path[length - 1] != s->order->parent[v])
            length--;
        path[length++] = v;
        CFG_EACH_SUCC (e, s->graph, s->order->preorder[v]) {
            uint32_t to = s->order->pre_index[s->graph->edges[*e].to];
            uint32_t common = to >= v ? v : last_not_after(path, length, to);
            push_edge(s, &s->nodes[common].hidden_edges, *e);
            widen_preds(&s->nodes[to], v, v);
        }
    }
}

/* Shows the edges hidden at W, and gives the list of those that lead back to W.  */
static edge_id show_edges(const loop_search *s, uint32_t w)
{
    edge_id back_edges = NO_ID;
    for (edge_id e = s->nodes[w].hidden_edges, next; e != NO_ID; e = next) {
        uint32_t to = representative(s->nodes, s->order->pre_index[s->graph->edges[e].to]);
        next = s->next_edge[e];
        push_edge(s, to == w ? &back_edges : &s->nodes[to].open_edges, e);
    }
    return back_edges;
}

/* Merges into the header W everything that reaches one of the edges in the list PENDING.  */
static void collapse_loop(const loop_search *s, uint32_t w, edge_id pending)
{
    loop_node *header = &s->nodes[w];
    header->n_loops = 1;
    while (pending != NO_ID) {
        uint32_t v = representative(s->nodes, s->order->pre_index[s->graph->edges[pending].from]);
        pending = s->next_edge[pending];
        if (v == w)
            continue;
        loop_node *member = &s->nodes[v];
        member->merged_into = member->enclosing = w;
        header->n_loops += member->n_loops;
        header->irreducible |=
            member->first_pred < w || member->last_pred > header->last_descendant;
        widen_preds(header, member->first_pred, member->last_pred);
        for (edge_id e = member->open_edges, next; e != NO_ID; e = next) {
            next = s->next_edge[e];
            push_edge(s, &pending, e);
        }
    }
}

/* A header comes before the rest of its loop, so the enclosing loop always has its number.  */
static loop_forest number_loops(const loop_search *s, uint32_t n_loops, arena *pool)
{
    cfg_loop *loops = ARENA_RAW(pool, cfg_loop, n_loops);
    loop_id *innermost = ARENA_ZERO(pool, loop_id, s->graph->n_blocks);
    loops[LOOP_ROOT] = (cfg_loop){s->graph->entry, NO_ID, 0, 1, false};
    loop_id *next_child = ARENA_RAW(pool, loop_id, n_loops);
    next_child[LOOP_ROOT] = 1;
    for (uint32_t v = 0; v < s->order->n_reached; v++) {
        const loop_node *node = &s->nodes[v];
        block_id block = s->order->preorder[v];
        loop_id outer =
            node->enclosing == NO_ID ? LOOP_ROOT : innermost[s->order->preorder[node->enclosing]];
        innermost[block] = outer;
        if (!node->n_loops)
            continue;
        loop_id loop = innermost[block] = next_child[outer];
        next_child[outer] += node->n_loops;
        next_child[loop] = loop + 1;
        loops[loop] =
            (cfg_loop){block, outer, loops[outer].depth + 1, node->n_loops, node->irreducible};
    }
    loops[LOOP_ROOT].size = n_loops;
    return (loop_forest){n_loops, loops, innermost};
}

loop_forest loops_find(const cfg_graph *graph, const cfg_order *order, arena *pool)
{
    loop_search s = {graph, order, ARENA_RAW(pool, loop_node, order->n_reached),
                     ARENA_RAW(pool, edge_id, graph->n_edges)};
    for (uint32_t v = 0; v < order->n_reached; v++)
        s.nodes[v] = (loop_node){.merged_into = v,
                                 .enclosing = NO_ID,
                                 .last_descendant = v,
                                 .first_pred = NO_ID,
                                 .hidden_edges = NO_ID,
                                 .open_edges = NO_ID};
    hide_edges(&s, pool);

    uint32_t n_loops = 1;
    for (uint32_t w = order->n_reached; w-- > 0;) {
        edge_id back_edges = show_edges(&s, w);
        if (back_edges != NO_ID) {
            collapse_loop(&s, w, back_edges);
            n_loops++;
        }
        if (w && s.nodes[order->parent[w]].last_descendant < s.nodes[w].last_descendant)
            s.nodes[order->parent[w]].last_descendant = s.nodes[w].last_descendant;
    }
    return number_loops(&s, n_loops, pool);
}
