/* Finds where a var and a hard register hold one value, so that they do not conflict there.

       x1 = p                        x1 = p, which costs nothing with p in x1
       [p] = 42            =>        [x1] = 42
       call f (x1)                   call f (x1)

   A copy between the two makes them equal, until either is written or dies.  Only a bundle that is
   all of its var gains from this, since no edit ever writes such a bundle's register.  */
#include "core/ra/state/equal_ranges.h"

/* In steps.  A hard register is read soon after it is set, and this keeps the search linear.  */
enum { LONGEST_EQUAL_RANGE = 64 };

/* The first point at which STEP spoils the equality of A and B, or NO_ID.  */
static ra_point parting_in(const ra_state *s, step_id id, const ra_var *a, const ra_var *b)
{
    const ra_step *step = &s->steps.at[id];
    if (step->kind == STEP_LABEL)
        return read_point(id);
    unsigned role = 0;
    for (access_id i = step->first_access; i < step[1].first_access; i++)
        for (unsigned unit = 0; unit < s->accesses.at[i].count; unit++)
            if (accessed_var(s, i, unit) == a || accessed_var(s, i, unit) == b)
                role |= s->accesses.at[i].role;
    if (role & RA_EARLY)
        return read_point(id);
    bool clobbers = step->kind == STEP_INSN && s->problem->insns[step->insn].clobbers;
    return clobbers || role & RA_WRITE ? write_point(id) : NO_ID;
}

/* Where the segment of VAR that covers POINT ends, or POINT if there is none.  */
static ra_point live_until(const ra_var *var, ra_point point)
{
    return is_live_at(var, point) ? var->segments.at[segment_after(&var->segments, point)].to
                                  : point;
}

static void follow_copy(ra_state *s, step_id copy, var_id reg, ra_var *var)
{
    const ra_var *hard = &s->vars.at[reg];
    ra_point from = write_point(copy), to = live_until(var, from);
    if (var->bank != hard->bank || to == from)
        return;
    ra_point ends[] = {live_until(hard, from), read_point(copy + LONGEST_EQUAL_RANGE)};
    for (unsigned i = 0; i < 2; i++)
        to = ends[i] < to ? ends[i] : to;
    for (step_id id = copy + 1; read_point(id) < to; id++) {
        ra_point parting = parting_in(s, id, hard, var);
        to = parting < to ? parting : to;
    }
    if (from < to)
        VEC_PUSH(s->pool, var->equal_ranges, {from, to, reg});
}

void ra_find_equal_ranges(ra_state *s)
{
    for (step_id id = 0; id < s->steps.len; id++) {
        if (s->steps.at[id].kind != STEP_COPY)
            continue;
        access_id first = s->steps.at[id].first_access;
        const ra_access *sides = &s->accesses.at[first];
        unsigned hard = sides[1].var < RA_REGS;
        if (sides[hard].var < RA_REGS && sides[!hard].var >= RA_REGS)
            follow_copy(s, id, sides[hard].var, accessed_var(s, first + !hard, 0));
    }
}
