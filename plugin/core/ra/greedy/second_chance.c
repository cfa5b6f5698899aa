/* Keeps a spilled var in a register from one use to the next, where one has come free after all.

       x1 = slot 0                   x1 = slot 0
       use x1                        use x1
       x2 = slot 0        =>
       use x2                        use x1

   A range goes to memory because of what holds the registers at that time, and those holders may be
   evicted or split afterwards.  */
#include "core/ra/assign/choose.h"
#include "core/ra/greedy/greedy.h"
#include "core/ra/state/state_dump.h"

/* The bundle of one stretch that has the access REF in a register, or NO_ID.  */
static bundle_id simple_holder(const ra_state *s, const ra_var *var, ra_ref ref)
{
    const ra_access *access = &s->accesses.at[ref.access];
    if (access->reg == RA_NO_REG)
        return NO_ID;
    bundle_id id =
        s->banks[var->bank].owners[access->reg % RA_BANK_SIZE][access_from(ref.step, access->role)];
    return bundle_at(s, id)->segments.len == 1 ? id : NO_ID;
}

/* Where BUNDLE is, or could be instead.  */
static ra_mask room_of(const ra_state *s, const ra_bundle *bundle)
{
    return ra_room_for(s, bundle).free | 1U << bundle->reg % RA_BANK_SIZE;
}

static void try_to_join(ra_state *s, bundle_id first, bundle_id second)
{
    const ra_bundle *a = bundle_at(s, first), *b = bundle_at(s, second);
    ra_segment early = a->segments.at[0], late = b->segments.at[0];
    if (early.to >= late.from || ra_holder_of(s, a, early.var, early.to | 1) != RA_BANK_SIZE)
        return;
    ra_mask regs = ra_room_between(s, a, early.to, late.from).free & room_of(s, a) & room_of(s, b) &
                   ra_paid_regs(s, a) & ra_paid_regs(s, b);
    if (!regs)
        return;
    ra_vacate(s, first);
    ra_vacate(s, second);
    bundle_id both = ra_join(s, first, second);
    ra_grant(s, both, ra_choose(s, bundle_at(s, both), regs).index);
    RA_TRACE(s, both, "joins b%u and b%u, since a register is free between them", first, second);
}

void ra_join_reloads(ra_state *s)
{
    for (var_id id = RA_REGS; id < s->vars.len && s->budget > 0; id++) {
        const ra_var *var = &s->vars.at[id];
        for (uint32_t i = 1; var->group == id && var->next_lane == NO_ID && i < var->refs.len;
             i++) {
            ra_ref earlier = var->refs.at[i - 1], ref = var->refs.at[i];
            if (s->steps.at[earlier.step].block != s->steps.at[ref.step].block ||
                !(s->accesses.at[ref.access].role & RA_READ))
                continue;
            bundle_id first = simple_holder(s, var, earlier), second = simple_holder(s, var, ref);
            if (first != second && first != NO_ID && second != NO_ID)
                try_to_join(s, first, second);
        }
    }
}
