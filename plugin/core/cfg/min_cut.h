/* Labels nodes "in" or "out" at the least cost, as a minimum cut.

   A node has a cost for each label, and an arc has a cost if its tail is in and its head is out.
   Among equally good answers the one with the fewest nodes in is taken.  The search is bounded, so
   on a very large graph the answer may cost more than the least; a node whose cost for one label is
   CUT_NEVER always gets the other.  */
#pragma once

#include <stdbool.h>

#include "core/support/vec.h"

#define CUT_NEVER 1e30f

typedef uint32_t cut_node;

struct cut_vertex {
    float excess; /* The cost of in, less the cost of out.  */
    uint32_t first_arc, distance;
    bool in;
};

/* Arcs come in pairs: the reverse of arc A is A ^ 1.  */
struct cut_arc {
    cut_node head;
    uint32_t next;
    float capacity;
};

/* A zeroed graph with POOL set is empty.  */
typedef struct cut_graph {
    arena *pool;
    VEC(struct cut_vertex) nodes;
    VEC(struct cut_arc) arcs;
    id_vec order;
} cut_graph;

static inline void cut_clear(cut_graph *graph)
{
    graph->nodes.len = graph->arcs.len = 0;
}

static inline cut_node cut_add_node(cut_graph *graph)
{
    *VEC_ADD(graph->pool, graph->nodes) = (struct cut_vertex){0, NO_ID, 0, false};
    return graph->nodes.len - 1;
}

static inline void cut_charge(cut_graph *graph, cut_node node, float if_in, float if_out)
{
    graph->nodes.at[node].excess += if_in - if_out;
}

/* LEAVING is paid if A is in and B is out, and ENTERING the other way round.  */
void cut_link(cut_graph *graph, cut_node a, cut_node b, float leaving, float entering);

/* Gives false if ROUNDS, each about one walk of the graph, were too few to find the least cost.  */
bool cut_label(cut_graph *graph, unsigned rounds);

/* Graphs of live ranges settle in a handful.  */
enum { CUT_USUAL_ROUNDS = 24 };

static inline bool cut_is_in(const cut_graph *graph, cut_node node)
{
    return graph->nodes.at[node].in;
}
