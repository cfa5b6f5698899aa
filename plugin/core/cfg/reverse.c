/* Turns a graph round for post-dominators, and ties to the exit whatever cannot reach it.  */
#include "core/cfg/dom.h"

enum block_state { UNSEEN, ON_TRAIL, REACHES_EXIT };

typedef struct reversal {
    const cfg_graph *graph;
    block_id exit;
    uint8_t *state;
    block_id *stack;
    cfg_edge *edges;
    uint32_t n_edges;
} reversal;

static void mark_all_that_reach(reversal *r, block_id target)
{
    uint32_t height = 0;
    r->state[target] = REACHES_EXIT;
    r->stack[height++] = target;
    while (height) {
        block_id block = r->stack[--height];
        CFG_EACH_PRED (e, r->graph, block) {
            block_id from = r->graph->edges[*e].from;
            if (r->state[from] != REACHES_EXIT) {
                r->state[from] = REACHES_EXIT;
                r->stack[height++] = from;
            }
        }
    }
}

static void add_fake_edge(reversal *r, block_id block)
{
    r->edges[r->n_edges++] = (cfg_edge){r->exit, block};
    mark_all_that_reach(r, block);
}

/* Follows edges from BLOCK, which cannot reach the exit, until none leads anywhere new.  */
static block_id end_of_trail(reversal *r, block_id block)
{
    for (;;) {
        block_id next = NO_ID;
        r->state[block] = ON_TRAIL;
        CFG_EACH_SUCC (e, r->graph, block)
            if (r->state[r->graph->edges[*e].to] == UNSEEN)
                next = r->graph->edges[*e].to;
        if (next == NO_ID)
            return block;
        block = next;
    }
}

cfg_graph cfg_reverse(const cfg_graph *graph, block_id exit, arena *pool)
{
    uint32_t n = graph->n_blocks;
    reversal r = {.graph = graph,
                  .exit = exit,
                  .state = ARENA_ZERO(pool, uint8_t, n),
                  .stack = ARENA_RAW(pool, block_id, n),
                  .edges = ARENA_RAW(pool, cfg_edge, graph->n_edges + n),
                  .n_edges = graph->n_edges};
    for (edge_id e = 0; e < graph->n_edges; e++)
        r.edges[e] = (cfg_edge){graph->edges[e].to, graph->edges[e].from};
    mark_all_that_reach(&r, exit);
    for (block_id b = 0; b < n; b++)
        if (b != exit && cfg_n_succs(graph, b) == 0)
            add_fake_edge(&r, b);
    for (block_id b = n; b-- > 0;)
        if (r.state[b] == UNSEEN)
            add_fake_edge(&r, end_of_trail(&r, b));
    return cfg_build(n, exit, r.edges, r.n_edges, pool);
}
