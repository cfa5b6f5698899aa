/* Answers questions about a finished allocation.  */
#include "core/ra/edits.h"

unsigned ra_bank_of(const ra_result *result, value_id value)
{
    return result->state->bank_of[value];
}

value_id ra_namesake(const ra_result *result, value_id value, unsigned unit)
{
    const ra_state *s = result->state;
    return s->vars.at[s->vars.at[s->first_var[value] + unit].leader].value;
}

static ra_location in_memory(const ra_var *var)
{
    if (var->constant != NO_ID)
        return (ra_location){RA_REPEATED, var->width, var->constant};
    return (ra_location){var->slot == NO_ID ? RA_NOWHERE : RA_IN_SLOT, var->width, var->slot};
}

/* The point that is reached once INSN and all the edits that are attached to it have run.  */
static ra_point point_after(const ra_state *s, block_id block, insn_id insn)
{
    step_id step = insn == NO_ID ? s->label_of[block] : s->step_of[insn];
    while (step + 1 < s->label_of[block + 1] && s->steps.at[step + 1].insn == insn)
        step++;
    return write_point(step);
}

ra_location ra_locate(const ra_result *result, value_id value, unsigned unit, block_id block,
                      insn_id insn)
{
    const ra_state *s = result->state;
    const ra_var *own = &s->vars.at[s->first_var[value] + unit], *var = &s->vars.at[own->leader];
    if (s->lost_a_write[value])
        return (ra_location){.kind = RA_NOWHERE};
    if (var->constant != NO_ID)
        return in_memory(var);
    ra_point point = point_after(s, block, insn);
    uint32_t i = segment_after(&own->life, point);
    if (i == own->life.len || own->life.at[i].from > point)
        return (ra_location){.kind = RA_NOWHERE};
    const ra_stay *stay = ra_stay_at(var, point);
    if (var->home == RA_NO_REG && !stay)
        return in_memory(var);
    return (ra_location){RA_IN_REG, var->width, stay ? stay->reg : var->home};
}

insn_id ra_last_seen(const ra_result *result, value_id value, unsigned unit, block_id block,
                     insn_id insn)
{
    const ra_state *s = result->state;
    if (insn == NO_ID || ra_locate(result, value, unit, block, insn).kind != RA_NOWHERE)
        return insn;
    const segment_vec *life = &s->vars.at[s->first_var[value] + unit].life;
    ra_point point = point_after(s, block, insn);
    uint32_t i = segment_after(life, point);
    if (i == 0 || life->at[i - 1].to <= block_from(s, block) ||
        (i < life->len && life->at[i].from <= point))
        return insn;
    ra_point last = life->at[i - 1].to - 1;
    insn_id user = s->steps.at[last / 2].insn;
    if (last == write_point(last / 2) || user == NO_ID)
        return user;
    return user == s->fn->blocks[block].first_insn ? NO_ID : user - 1;
}

ra_location ra_home(const ra_result *result, value_id value, unsigned unit)
{
    const ra_state *s = result->state;
    const ra_var *var = &s->vars.at[s->vars.at[s->first_var[value] + unit].leader];
    if (var->home != RA_NO_REG)
        return (ra_location){RA_IN_REG, var->width, var->home};
    return s->thorough ? (ra_location){.kind = RA_NOWHERE} : in_memory(var);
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

ra_mask ra_held_across(const ra_result *result, unsigned bank)
{
    const ra_state *s = result->state;
    if (result->impossible == NO_ID || !s->step_of)
        return 0;
    step_id step = s->step_of[result->impossible];
    ra_mask held = 0;
    MASK_EACH (index, s->fn->allocatable[bank]) {
        const ra_var *var = &s->vars.at[bank * RA_BANK_SIZE + index];
        if (is_live_at(var, read_point(step)) && is_live_at(var, write_point(step)))
            held |= 1U << index;
    }
    return held;
}
