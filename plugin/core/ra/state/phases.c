/* The phases that every allocator begins with, and what happens between any two.  */
#include "core/ra/state/state_dump.h"
#include "core/ra/state/invariants.h"
#include "core/support/format.h"

/* The work that may be spent beyond what is linear anyway: a base that no ordinary function
   reaches, and a share for each step.  */
enum { BASE_BUDGET = 20000, BUDGET_PER_STEP = 300 };

const char *const ra_phase_names[] = {"nothing",    "selection",   "lowering",
                                      "liveness",   "coalescing",  "bundling",
                                      "assignment", "recolouring", "resolution"};

bool ra_prepare_groups(ra_state *s, bool coalesce)
{
    if (s->phase == PHASE_NONE)
        ra_select(s);
    if (ra_is_stuck(s))
        return false;
    ra_lower(s);
    ra_find_live_ranges(s);
    s->budget = BASE_BUDGET + (int64_t)BUDGET_PER_STEP * s->steps.len;
    ra_form_groups(s, coalesce);
    if (s->thorough)
        ra_find_edge_bundles(s);
    return true;
}

bool ra_prepare(ra_state *s, bool coalesce)
{
    if (!ra_prepare_groups(s, coalesce))
        return false;
    ra_make_bundles(s);
    return true;
}

#define DUPLICATE(s, array, count)                                                                 \
    memcpy(arena_alloc((s)->pool, (count) * sizeof *(array)), array, (count) * sizeof *(array))

/* Only these arrays change after the groups are formed.  */
void ra_fork(ra_state *s, const ra_state *grouped)
{
    *s = *grouped;
    s->vars.at = DUPLICATE(s, s->vars.at, s->vars.len);
    s->steps.at = DUPLICATE(s, s->steps.at, s->steps.len + 1);
    s->accesses.at = DUPLICATE(s, s->accesses.at, s->accesses.len);
    s->fate = DUPLICATE(s, s->fate, s->problem->n_insns);
    *s->answer = (ra_answer){.impossible = NO_ID, .fate = s->fate, .alternative = s->alternative};
}

void ra_start_over(ra_state *s)
{
    *s->answer = (ra_answer){.impossible = NO_ID};
    *s = (ra_state){s->host,   s->problem, s->answer,        s->pool,
                    s->verify, s->escape,  .fault = s->fault};
}

void ra_end_phase(ra_state *s, ra_phase phase)
{
    s->phase = (uint8_t)phase;
    if (s->host.dump && !ra_is_stuck(s))
        ra_dump_state(s);
    if (s->verify && !ra_is_stuck(s))
        ra_check_invariants(s);
}

void ra_fail(const ra_state *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *s->fault = arena_vprintf(s->pool, format, arguments);
    va_end(arguments);
    longjmp(*s->escape, 1);
}
