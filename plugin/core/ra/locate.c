/* Answers questions about a finished allocation.  */
#include "core/ra/edits.h"

unsigned ra_bank_of(const ra_result *result, value_id value)
{
    return result->state->bank_of[value];
}

static ra_location in_memory(const ra_var *var)
{
    if (var->constant != NO_ID)
        return (ra_location){RA_REPEATED, var->width, var->constant};
    return (ra_location){var->slot == NO_ID ? RA_NOWHERE : RA_IN_SLOT, var->width, var->slot};
}

static ra_location location_at(const ra_var *var, ra_point point)
{
    const ra_stay *stay = ra_stay_at(var, point);
    if (var->home == RA_NO_REG && !stay)
        return in_memory(var);
    return (ra_location){RA_IN_REG, var->width, stay ? stay->reg : var->home};
}

ra_location ra_locate(const ra_result *result, value_id value, unsigned unit, block_id block,
                      insn_id insn)
{
    const ra_state *s = result->state;
    const ra_var *own = &s->vars.at[s->first_var[value] + unit], *var = &s->vars.at[own->leader];
    ra_point point = write_point(insn == NO_ID ? s->label_of[block] : s->step_of[insn]);
    uint32_t i = segment_after(&own->life, point);
    if (i < own->life.len && own->life.at[i].from <= point)
        return location_at(var, point);

    /* After its last read a value lingers until its register is taken.  */
    ra_point end = i ? own->life.at[i - 1].to : 0;
    if (end <= block_from(s, block))
        return (ra_location){RA_NOWHERE, 0, 0};
    ra_location last = location_at(var, end - 1);
    bool lingers =
        last.kind == RA_REPEATED ||
        (last.kind == RA_IN_REG && !(track_union(&s->banks[var->bank].busy, end, point + 1) &
                                     0x100000001ULL << last.index % RA_BANK_SIZE));
    return lingers ? last : (ra_location){RA_NOWHERE, 0, 0};
}

ra_location ra_home(const ra_result *result, value_id value, unsigned unit)
{
    const ra_state *s = result->state;
    const ra_var *var = &s->vars.at[s->vars.at[s->first_var[value] + unit].leader];
    if (var->home != RA_NO_REG)
        return (ra_location){RA_IN_REG, var->width, var->home};
    return s->thorough ? (ra_location){RA_NOWHERE, 0, 0} : in_memory(var);
}

ra_mask ra_spare_before(const ra_result *result, insn_id insn)
{
    const ra_state *s = result->state;
    step_id step = s->step_of[insn];
    while (!s->steps.at[step].is_insn)
        step--;
    const ra_track *busy = &s->banks[RA_GENERAL].busy;
    uint64_t taken = busy->level[0][read_point(step)];
    return ra_spare_regs(s, RA_GENERAL, read_point(step), write_point(step)) &
           ~(ra_mask)(taken >> 32);
}
