/* Finds how often each var is written, and whether it is a constant.

       if c: t = high (a)
       else: t = high (a)       =>      t needs no slot, since any of them can be done again

   A var is one if all of its writes make the same constant.  */
#include "core/ra/prepare/writes.h"

/* The first instruction to make the constant that STEP makes, or NO_ID.  */
static insn_id constant_made(const ra_state *s, const ra_step *step)
{
    bool is_constant = step->kind == STEP_INSN && s->accesses.at[step->first_access].count == 1 &&
                       s->problem->insns[step->insn].kind == RA_INSN_CONSTANT;
    return is_constant ? ra_first_maker(s->problem, step->insn) : NO_ID;
}

void ra_study_writes(const ra_state *s, ra_var *var)
{
    const ra_step *first = NULL;
    bool alike = true;
    VEC_EACH (ref, var->refs) {
        if (!(s->accesses.at[ref->access].role & RA_WRITE))
            continue;
        const ra_step *step = &s->steps.at[ref->step];
        var->write_frequency += step_frequency(s, ref->step);
        first = first ? first : step;
        alike = alike && constant_made(s, step) != NO_ID &&
                constant_made(s, step) == constant_made(s, first);
    }
    if (first && alike)
        var->constant = first->insn;
}
