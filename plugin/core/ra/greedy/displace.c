/* Weights compare whole bundles, so a value that is hot elsewhere keeps its register through a loop
   that never names it.  This asks what that register's holders would lose just where the bundle
   lives, by planning their splits.

       x: used in loop A, idle in loop B              x: in memory during loop B
       y: used in loop B, and in memory        =>     y: in x's register  */
#include <float.h>

#include "core/ra/greedy/greedy.h"

/* The registers whose holders' splits are worked out in full.  */
enum { CANDIDATES = 2 };

/* A plan's cost is an estimate, so it must win by this much.  */
static const float margin = 0.8f;

/* Roughly what HOLDER would lose if it gave way to BUNDLE, whose hottest use runs with FREQUENCY:
   its uses within that, and a load for the next.  */
static float guess_loss(const ra_state *s, const ra_bundle *holder, const ra_bundle *bundle,
                        float frequency)
{
    const ref_vec *refs = &holder->refs;
    uint32_t end = first_ref_from(refs, VEC_LAST(bundle->segments).to / 2 + 1);
    float loss = end < refs->len ? lesser(frequency, step_frequency(s, refs->at[end].step)) : 0;
    for (uint32_t i = first_ref_from(refs, bundle->segments.at[0].from / 2); i < end; i++)
        loss += step_frequency(s, refs->at[i].step);
    return loss;
}

/* Fills in PLAN's holders, and gives a guess at their loss, or CUT_NEVER if one cannot move.  An
   essential one weighs more than any number.  */
static float find_holders(ra_state *s, const ra_bundle *bundle, float frequency,
                          ra_displacement *plan)
{
    if (!ra_find_blockers(s, bundle, plan->index, plan->holders, &plan->count, MAX_HOLDERS,
                          FLT_MAX))
        return CUT_NEVER;
    float loss = 0;
    for (unsigned i = 0; i < plan->count; i++) {
        const ra_bundle *holder = bundle_at(s, plan->holders[i]);
        if (holder->lanes != 1 || holder->splits >= MAX_SPLITS)
            return CUT_NEVER;
        s->budget -= holder->refs.len / 16;
        loss += guess_loss(s, holder, bundle, frequency);
    }
    return loss;
}

/* What the holders would lose, or something that is at least LIMIT.  */
static float work_out(ra_splitter *splitter, bundle_id id, const ra_displacement *plan, float limit)
{
    ra_state *s = splitter->s;
    float loss = 0;
    for (unsigned i = 0; i < plan->count; i++)
        ra_vacate(s, plan->holders[i]);
    ra_occupy(s, id, plan->index);
    for (unsigned i = 0; i < plan->count && loss < limit; i++)
        if (!ra_room_for(s, bundle_at(s, plan->holders[i])).free) {
            split_survey(splitter, plan->holders[i]);
            loss += split_plan(splitter, 1U << plan->index);
        }
    ra_vacate(s, id);
    for (unsigned i = 0; i < plan->count; i++)
        ra_occupy(s, plan->holders[i], plan->index);
    return loss;
}

bool ra_plan_displacement(ra_splitter *splitter, bundle_id id, float own_cost,
                          ra_displacement *best)
{
    ra_state *s = splitter->s;
    const ra_bundle *bundle = bundle_at(s, id);
    if (bundle->lanes != 1 || s->budget <= 0)
        return false;
    float frequency = 0, least = own_cost * margin;
    VEC_EACH (ref, bundle->refs)
        frequency =
            step_frequency(s, ref->step) > frequency ? step_frequency(s, ref->step) : frequency;
    ra_displacement plans[RA_BANK_SIZE];
    ra_mask regs = ra_room_for(s, bundle).movable;
    MASK_EACH (index, regs) {
        plans[index] = (ra_displacement){.index = index};
        plans[index].loss = find_holders(s, bundle, frequency, &plans[index]);
    }
    bool found = false;
    for (unsigned tried = 0; tried < CANDIDATES && regs; tried++) {
        ra_displacement *next = &plans[__builtin_ctz(regs)];
        MASK_EACH (index, regs)
            next = plans[index].loss < next->loss ? &plans[index] : next;
        regs &= ~(1U << next->index);
        if (next->loss > least)
            break;
        next->loss = work_out(splitter, id, next, least);
        if (next->loss < least) {
            *best = *next;
            least = next->loss;
            found = true;
        }
    }
    return found;
}
