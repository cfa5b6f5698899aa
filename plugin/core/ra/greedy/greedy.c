#include "core/ra/greedy/greedy.h"

#include "core/ra/fast/fast.h"

void ra_allocate_best(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
    ra_state *s = ra_state_of(host);
    s->thorough = true;
    if (!ra_prepare(s, true))
        return;
    ra_assign_greedily(s);
    /* Coalescing can tie an instruction's operands together in a way that no registers satisfy.  */
    if (ra_is_stuck(s)) {
        ra_start_over(s);
        ra_allocate_fast(problem, answer, host);
        s->retreats |= RA_RETREAT_TO_FAST;
        return;
    }
    ra_recolour(s);
    s->retreats |= s->budget <= 0 ? RA_RETREAT_BUDGET_SPENT : 0;
    ra_resolve(s);
}
