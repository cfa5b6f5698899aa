/* Copies out of the state what core/ra/model/derive.h would find from the answer.  That tracing
   repeats what the state already knows, so only a library's answer goes through it.  */
#include "core/ra/state/occupancy.h"

static ra_location in_memory(const ra_var *var)
{
    if (var->constant != NO_ID)
        return (ra_location){RA_REMATERIALISED, var->width, var->constant};
    return (ra_location){var->slot == NO_ID ? RA_NOWHERE : RA_IN_SLOT, var->width, var->slot};
}

static ra_location outside_stays(const ra_var *var)
{
    return var->home == RA_NO_REG ? in_memory(var) : ra_in_reg(var->home, var->width);
}

/* Only a var that was never split has its slot to itself throughout.  */
static const ra_location *list_homes(const ra_state *s)
{
    ra_location *homes = ARENA_ZERO(s->pool, ra_location, s->vars.len);
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[s->vars.at[id].leader];
        if (var->home != RA_NO_REG || !s->thorough)
            homes[id] = outside_stays(var);
    }
    return homes;
}

static const ra_mask *list_spares(const ra_state *s)
{
    ra_mask *spare = ARENA_RAW(s->pool, ra_mask, s->problem->n_insns);
    ra_mask ours = ra_paid_for(s->problem, RA_GENERAL, s->used[RA_GENERAL]);
    const uint64_t *busy = s->banks[RA_GENERAL].busy.level[0];
    for (step_id id = 0; id < s->steps.len; id++)
        if (s->steps.at[id].is_insn)
            spare[s->steps.at[id].insn] =
                ours & ~(ra_mask)(busy[read_point(id)] | busy[read_point(id)] >> 32);
    return spare;
}

static const ra_unit *list_units(const ra_state *s)
{
    ra_unit *units = ARENA_RAW(s->pool, ra_unit, s->vars.len);
    for (var_id id = 0; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[id];
        units[id] = (ra_unit){var->life,     var->leader, var->value,        false,
                              var->bank,     var->width,  var->value,        var->constant,
                              var->segments, var->stays,  outside_stays(var)};
    }
    /* A var that others have joined may bear the value of any of them.  */
    for (value_id value = RA_REGS; value < s->problem->n_values; value++)
        for (unsigned k = 0; k < s->problem->values[value].units[s->bank_of[value]]; k++) {
            units[s->first_var[value] + k].value = value;
            units[s->first_var[value] + k].lost = s->lost_a_write[value];
        }
    return units;
}

static const ra_places *list_places(const ra_state *s)
{
    ra_moment *steps = ARENA_RAW(s->pool, ra_moment, s->steps.len);
    for (step_id id = 0; id < s->steps.len; id++)
        steps[id] = (ra_moment){s->steps.at[id].block, s->steps.at[id].insn};
    ra_places *places = ARENA_RAW(s->pool, ra_places, 1);
    *places = (ra_places){s->steps.len, s->vars.len,   steps,           s->label_of,
                          s->step_of,   list_units(s), s->edit_sites.at};
    return places;
}

void ra_publish(const ra_state *s, ra_allocation *done, bool with_places)
{
    done->bank_of = s->bank_of;
    done->first_unit = s->first_var;
    done->homes = list_homes(s);
    memcpy(done->used, s->used, sizeof s->used);
    done->spare_before = list_spares(s);
    done->spare_at_edit = s->spare_at_edit.at;
    done->places = with_places ? list_places(s) : NULL;
}
