#include "core/ra/greedy/greedy.h"

#include "core/ra/fast/fast.h"

/* What the loads and stores must cost, for each call, to be worth a second attempt.  */
static const double heavy_traffic = 10;

/* Gives false if it is stuck.  */
static bool attempt(ra_state *s, ra_order order)
{
    s->thorough = true;
    if (!ra_prepare(s, true))
        return false;
    ra_assign_greedily(s, order);
    if (ra_is_stuck(s))
        return false;
    ra_recolour(s);
    s->retreats |= s->budget <= 0 ? RA_RETREAT_BUDGET_SPENT : 0;
    ra_resolve(s);
    return true;
}

/* Neither order is always the better.  Only with a profile does the score tell which is.  */
static void try_densest_first(ra_state *s)
{
    ra_score score = ra_score_answer(s->problem, s->answer, s->pool);
    if (score.loads + score.stores < heavy_traffic)
        return;
    ra_state first = *s;
    ra_answer first_answer = *s->answer;
    ra_start_over(s);
    if (attempt(s, DENSEST_FIRST) &&
        ra_score_answer(s->problem, s->answer, s->pool).total < score.total)
        return;
    *s = first;
    *s->answer = first_answer;
    if (s->host.dump)
        fputs("The second attempt is no better, so the first stands.\n", s->host.dump);
}

void ra_allocate_best(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
    ra_state *s = ra_state_of(host);
    s->problem = ra_raise_switch_loop_frequency(problem, s->pool);
    bool done = attempt(s, LONGEST_FIRST);
    s->problem = problem;
    if (done && problem->measured && !problem->for_size)
        try_densest_first(s);
    /* Coalescing can tie an instruction's operands together in a way that no registers satisfy.  */
    if (!done && s->phase > PHASE_SELECT) {
        ra_start_over(s);
        ra_allocate_fast(problem, answer, host);
        s->retreats |= RA_RETREAT_TO_FAST;
    }
}
