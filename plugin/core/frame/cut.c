/* Dinic's maximum flow, from CUT_INSIDE to CUT_OUTSIDE.  */
#include "core/frame/cut.h"

/* Each phase is about one walk of the graph.  Flow graphs of real programs take fewer than ten.  */
enum { MAX_PHASES = 48 };

cut_problem cut_start(arena *pool)
{
    cut_problem problem = {.pool = pool};
    cut_add_node(&problem);
    cut_add_node(&problem);
    return problem;
}

cut_node cut_add_node(cut_problem *problem)
{
    VEC_PUSH(problem->pool, problem->first_arc, NO_ID);
    return problem->first_arc.len - 1;
}

static void add_arc(cut_problem *problem, cut_node from, cut_node to, cut_cost room)
{
    VEC_PUSH(problem->pool, problem->arcs, {to, problem->first_arc.at[from], room});
    problem->first_arc.at[from] = problem->arcs.len - 1;
}

void cut_charge(cut_problem *problem, cut_node from, cut_node to, cut_cost cost)
{
    bool can_vary = from != to && from != CUT_OUTSIDE && to != CUT_INSIDE &&
                    !(from == CUT_INSIDE && to == CUT_OUTSIDE);
    if (can_vary && cost) {
        add_arc(problem, from, to, cost);
        add_arc(problem, to, from, 0);
    }
}

/* Finds how many arcs with room lie between each node and CUT_OUTSIDE, or NO_ID.  */
static void measure_distances(const cut_problem *problem, uint32_t *distance, cut_node *queue)
{
    const cut_arc *arcs = problem->arcs.at;
    memset(distance, 0xff, problem->first_arc.len * sizeof *distance);
    distance[CUT_OUTSIDE] = 0;
    queue[0] = CUT_OUTSIDE;
    for (uint32_t head = 0, tail = 1; head < tail; head++)
        for (uint32_t a = problem->first_arc.at[queue[head]]; a != NO_ID; a = arcs[a].next)
            if (arcs[a ^ 1].room && distance[arcs[a].to] == NO_ID) {
                distance[arcs[a].to] = distance[queue[head]] + 1;
                queue[tail++] = arcs[a].to;
            }
}

/* Sends all that fits along the LENGTH arcs of PATH, and gives the place of the first full one.  */
static uint32_t fill_path(cut_arc *arcs, const uint32_t *path, uint32_t length)
{
    uint32_t narrowest = 0;
    for (uint32_t i = 1; i < length; i++)
        if (arcs[path[i]].room < arcs[path[narrowest]].room)
            narrowest = i;
    cut_cost flow = arcs[path[narrowest]].room;
    for (uint32_t i = 0; i < length; i++) {
        arcs[path[i]].room -= flow;
        arcs[path[i] ^ 1].room += flow;
    }
    return narrowest;
}

static void fill_shortest_paths(cut_problem *problem, uint32_t *distance, uint32_t *untried,
                                uint32_t *path)
{
    cut_arc *arcs = problem->arcs.at;
    memcpy(untried, problem->first_arc.at, problem->first_arc.len * sizeof *untried);
    for (uint32_t length = 0; distance[CUT_INSIDE] != NO_ID;) {
        cut_node at = length ? arcs[path[length - 1]].to : CUT_INSIDE;
        uint32_t a = untried[at];
        if (at == CUT_OUTSIDE) {
            length = fill_path(arcs, path, length);
        } else if (a == NO_ID) {
            distance[at] = NO_ID;
            length -= length > 0;
        } else if (arcs[a].room && distance[arcs[a].to] == distance[at] - 1) {
            path[length++] = a;
        } else {
            untried[at] = arcs[a].next;
        }
    }
}

const bool *cut_solve(cut_problem *problem)
{
    uint32_t n = problem->first_arc.len;
    uint32_t *distance = ARENA_RAW(problem->pool, uint32_t, n);
    uint32_t *untried = ARENA_RAW(problem->pool, uint32_t, n);
    uint32_t *work = ARENA_RAW(problem->pool, uint32_t, n);
    measure_distances(problem, distance, work);
    for (int phase = 0; phase < MAX_PHASES && distance[CUT_INSIDE] != NO_ID; phase++) {
        fill_shortest_paths(problem, distance, untried, work);
        measure_distances(problem, distance, work);
    }
    bool solved = distance[CUT_INSIDE] == NO_ID;
    bool *inside = ARENA_RAW(problem->pool, bool, n);
    for (cut_node v = 0; v < n; v++)
        inside[v] = solved ? distance[v] == NO_ID : v != CUT_OUTSIDE;
    return inside;
}
