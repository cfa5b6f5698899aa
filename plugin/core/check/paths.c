#include "core/check/paths.h"

typedef struct meeting {
    uint32_t old, now;
    uint32_t earlier; /* With the same new step.  */
} meeting;

typedef struct walk {
    path_problem *problem;
    arena *pool;
    VEC(meeting) meetings;
    uint32_t *latest; /* By new step: its last meeting.  */
} walk;

/* The first step from STEP on that is no jump.  A circle of jumps ends at one of them.  */
static uint32_t skip_jumps(path_layout *layout, uint32_t step)
{
    const path_step *steps = layout->steps.at;
    uint32_t end = step;
    for (uint32_t n = 0; steps[end].kind == PATH_JUMPS && n < layout->steps.len; n++)
        end = layout->ways.at[steps[end].first_way];
    while (step != end) {
        uint32_t *way = &layout->ways.at[steps[step].first_way];
        step = *way;
        *way = end;
    }
    return end;
}

static void meet(walk *w, uint32_t old, uint32_t now)
{
    old = skip_jumps(&w->problem->old, old);
    now = skip_jumps(&w->problem->now, now);
    for (uint32_t i = w->latest[now]; i != NO_ID; i = w->meetings.at[i].earlier)
        if (w->meetings.at[i].old == old)
            return;
    VEC_PUSH(w->pool, w->meetings, (meeting){old, now, w->latest[now]});
    w->latest[now] = w->meetings.len - 1;
}

static bool go_on(walk *w, meeting m)
{
    const path_problem *problem = w->problem;
    path_step old = problem->old.steps.at[m.old], now = problem->now.steps.at[m.now];
    if (old.kind == PATH_UNDEFINED || old.kind == PATH_IS_GONE) {
        for (uint32_t i = 0; i < old.n_ways; i++)
            meet(w, problem->old.ways.at[old.first_way + i], m.now);
        return true;
    }
    if (old.kind != now.kind || old.n_ways != now.n_ways)
        return false;
    path_likeness likeness =
        old.kind == PATH_JUMPS ? PATH_SAME : problem->compare(problem, m.old, m.now);
    for (uint32_t i = 0; i < old.n_ways && likeness != PATH_DIFFERENT; i++)
        meet(w, problem->old.ways.at[old.first_way + i],
             problem->now.ways.at[now.first_way + (likeness == PATH_INVERTED ? 1 - i : i)]);
    return likeness != PATH_DIFFERENT;
}

uint32_t path_find_difference(path_problem *problem, arena *pool)
{
    walk w = {problem, pool, {0}, ARENA_ONES(pool, uint32_t, problem->now.steps.len)};
    for (uint32_t i = 0; i < problem->old.roots.len; i++)
        meet(&w, problem->old.roots.at[i], problem->now.roots.at[i]);
    for (uint32_t i = 0; i < w.meetings.len; i++)
        if (!go_on(&w, w.meetings.at[i]))
            return w.meetings.at[i].now;
    return NO_ID;
}
