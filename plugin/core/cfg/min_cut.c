/* Nodes that would rather be out have an excess, and push it towards those that would rather be
   in.  Each round measures the distances to the latter afresh and pushes downhill.  When no excess
   can reach them, the nodes that still can are in.  */
#include "core/cfg/min_cut.h"

void cut_link(cut_graph *graph, cut_node a, cut_node b, float leaving, float entering)
{
    if (a == b)
        return;
    struct cut_vertex *nodes = graph->nodes.at;
    VEC_PUSH(graph->pool, graph->arcs, {b, nodes[a].first_arc, entering});
    nodes[a].first_arc = graph->arcs.len - 1;
    VEC_PUSH(graph->pool, graph->arcs, {a, nodes[b].first_arc, leaving});
    nodes[b].first_arc = graph->arcs.len - 1;
}

/* Lists the nodes that can reach a deficit, nearest first.  Gives true if one has an excess.  */
static bool measure(cut_graph *graph)
{
    struct cut_vertex *nodes = graph->nodes.at;
    uint32_t *order = graph->order.at, count = 0;
    for (cut_node n = 0; n < graph->nodes.len; n++) {
        nodes[n].distance = nodes[n].excess < 0 ? 0 : NO_ID;
        if (nodes[n].excess < 0)
            order[count++] = n;
    }
    bool flows = false;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t a = nodes[order[i]].first_arc; a != NO_ID; a = graph->arcs.at[a].next) {
            struct cut_vertex *next = &nodes[graph->arcs.at[a].head];
            if (next->distance != NO_ID || graph->arcs.at[a ^ 1].capacity <= 0)
                continue;
            next->distance = nodes[order[i]].distance + 1;
            order[count++] = graph->arcs.at[a].head;
            flows |= next->excess > 0;
        }
    graph->order.len = count;
    return flows;
}

static void push_downhill(cut_graph *graph)
{
    for (uint32_t i = graph->order.len; i-- > 0;) {
        struct cut_vertex *node = &graph->nodes.at[graph->order.at[i]];
        for (uint32_t a = node->first_arc; a != NO_ID && node->excess > 0;
             a = graph->arcs.at[a].next) {
            struct cut_arc *arc = &graph->arcs.at[a];
            struct cut_vertex *next = &graph->nodes.at[arc->head];
            if (next->distance >= node->distance)
                continue;
            float amount = arc->capacity < node->excess ? arc->capacity : node->excess;
            arc->capacity -= amount;
            graph->arcs.at[a ^ 1].capacity += amount;
            node->excess -= amount;
            next->excess += amount;
        }
    }
}

bool cut_label(cut_graph *graph, unsigned rounds)
{
    graph->order.len = 0;
    VEC_RESERVE(graph->pool, graph->order, graph->nodes.len);
    bool flows;
    while ((flows = measure(graph)) && rounds--)
        push_downhill(graph);
    VEC_EACH (node, graph->nodes)
        node->in = node->distance != NO_ID && node->excess < CUT_NEVER / 2;
    return !flows;
}
