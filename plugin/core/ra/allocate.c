/* The two allocators, as lists of phases.  state.h has the vocabulary.  */
#include "core/ra/state.h"

/* The work that `best` may spend beyond what is linear anyway: a base that no ordinary function
   reaches, and a share for each step.  */
enum { BASE_BUDGET = 20000, BUDGET_PER_STEP = 120 };

static ra_state *begin(const ra_function *fn, bool thorough, arena *pool)
{
    ra_state *s = ARENA_RAW(pool, ra_state, 1);
    *s = (ra_state){.fn = fn, .pool = pool, .thorough = thorough, .impossible = NO_ID};
    ra_select(s);
    if (s->impossible != NO_ID)
        return s;
    ra_lower(s);
    ra_find_live_ranges(s);
    s->budget = BASE_BUDGET + (int64_t)BUDGET_PER_STEP * s->steps.len;
    ra_form_groups(s, thorough);
    ra_mark_hard_registers(s);
    ra_make_pieces(s);
    return s;
}

static ra_result finish(ra_state *s)
{
    ra_result result = {.impossible = s->impossible, .state = s};
    if (s->impossible == NO_ID)
        ra_resolve(s, &result);
    return result;
}

ra_result ra_allocate_fast(const ra_function *fn, arena *pool)
{
    ra_state *s = begin(fn, false, pool);
    if (s->impossible == NO_ID)
        ra_assign_registers(s);
    return finish(s);
}

ra_result ra_allocate_best(const ra_function *fn, arena *pool)
{
    ra_state *s = begin(fn, true, pool);
    if (s->impossible != NO_ID)
        return finish(s);
    ra_find_junctions(s);
    ra_find_shelters(s);
    ra_assign_registers(s);
    /* Coalescing can tie an instruction's operands together in a way that no registers satisfy.  */
    if (s->impossible != NO_ID)
        return ra_allocate_fast(fn, pool);
    ra_recolour(s);
    return finish(s);
}
