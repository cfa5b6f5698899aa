/* Joins the bundles of each var with moves and loads, and says what became of each copy.  */
#include <stdlib.h>

#include "core/ra/reasons/obstacles.h"

static void record_homes(ra_state *s)
{
    VEC_EACH (bundle, s->bundles) {
        if (bundle->retired)
            continue;
        s->used[bundle->bank] |= bundle->lanes << bundle->reg % RA_BANK_SIZE;
        VEC_EACH (segment, bundle->segments) {
            ra_var *var = &s->vars.at[segment->var];
            ra_reg reg = (ra_reg)(bundle->reg + lane_in(s, bundle, segment->var));
            if (bundle->whole)
                var->home = reg;
            else
                VEC_PUSH(s->pool, var->stays,
                         {segment->from, segment->to, ra_in_reg(reg, var->width)});
        }
    }
}

static int by_extent(const void *left, const void *right)
{
    const ra_stay *a = left, *b = right;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    return a->to != b->to ? (a->to < b->to ? -1 : 1) : (int)a->where.index - (int)b->where.index;
}

static ra_action load_of(const ra_state *s, var_id id, step_id step, ra_turn turn, ra_reg to)
{
    const ra_var *var = &s->vars.at[id];
    return (ra_action){
        step,       id, (uint8_t)turn, var->constant == NO_ID ? RA_EDIT_LOAD : RA_EDIT_REMAT,
        var->width, to, RA_NO_REG};
}

/* A stay that begins in the middle of a live range gets its value from the stay before it, or from
   memory.  Stays may overlap, but a register that both start in is filled once.  */
static void connect_stays(ra_state *s, var_id id, action_vec *actions)
{
    const ra_var *var = &s->vars.at[id];
    VEC_EACH (stay, var->stays) {
        step_id step = stay->from / 2;
        if (stay->from % 2 || s->steps.at[step].kind == STEP_LABEL ||
            !is_live_at(var, stay->from - 1))
            continue;
        const ra_stay *before = ra_stay_at(&var->stays, stay->from - 1);
        if (!before)
            VEC_PUSH(s->pool, *actions, load_of(s, id, step, TURN_LOAD, (ra_reg)stay->where.index));
        else if (before->where.index != stay->where.index)
            VEC_PUSH(s->pool, *actions,
                     {step, id, TURN_MOVE, RA_EDIT_MOVE, var->width, (ra_reg)stay->where.index,
                      (ra_reg)before->where.index});
    }
}

/* A read that went to memory may lie where another bundle carries the var past it in a register.
   Nothing has stored it then.  Gives that register, or RA_NO_REG.  */
static ra_reg carrier_at(const ra_var *var, step_id step)
{
    const ra_stay *stay = ra_stay_at(&var->stays, read_point(step));
    bool carried = stay && var->constant == NO_ID && ra_stay_at(&var->stays, read_point(step) - 1);
    return carried ? (ra_reg)stay->where.index : RA_NO_REG;
}

static void resolve_copy(ra_state *s, step_id id, action_vec *actions)
{
    const ra_step *step = &s->steps.at[id];
    const ra_access *from = &s->accesses.at[step->first_access], *to = from + 1;
    var_id source = s->vars.at[from->var].leader, target = s->vars.at[to->var].leader;
    if (step->is_insn && !step->in_memory && from->reg != to->reg)
        return;
    if (step->is_insn)
        s->fate[step->insn] = RA_REMOVED;
    ra_reg held = from->reg == RA_NO_REG ? carrier_at(&s->vars.at[source], id) : from->reg;
    if (held == RA_NO_REG)
        VEC_PUSH(s->pool, *actions, load_of(s, source, id, TURN_STEP, to->reg));
    else if (to->reg == RA_NO_REG)
        VEC_PUSH(
            s->pool, *actions,
            {id, target, TURN_STEP, RA_EDIT_STORE, s->vars.at[target].width, RA_NO_REG, from->reg});
    else if (held != to->reg)
        VEC_PUSH(s->pool, *actions,
                 {id, source, TURN_STEP, RA_EDIT_MOVE, step->width, to->reg, held});
}

/* A constant that has no register where it is made is not made there.  */
static void remove_unplaced_writes(ra_state *s, const ra_var *var)
{
    VEC_EACH (ref, var->refs)
        if (s->accesses.at[ref->access].role & RA_WRITE &&
            s->accesses.at[ref->access].reg == RA_NO_REG)
            s->fate[s->steps.at[ref->step].insn] = RA_REMOVED;
}

static void resolve_var(ra_state *s, var_id id, cut_graph *graph, action_vec *actions)
{
    ra_var *var = &s->vars.at[id];
    if (var->stays.len)
        qsort(var->stays.at, var->stays.len, sizeof(ra_stay), by_extent);
    connect_stays(s, id, actions);
    if (var->constant == NO_ID)
        ra_place_stores(s, id, graph, actions);
    else
        remove_unplaced_writes(s, var);
}

void ra_resolve(ra_state *s)
{
    action_vec actions = {0};
    cut_graph graph = {.pool = s->pool};
    record_homes(s);
    for (var_id id = RA_REGS; id < s->vars.len; id++)
        if (s->vars.at[id].home == RA_NO_REG && s->vars.at[id].segments.len)
            resolve_var(s, id, &graph, &actions);
    for (step_id id = 0; id < s->steps.len; id++)
        if (s->steps.at[id].kind == STEP_COPY)
            resolve_copy(s, id, &actions);
    ra_assign_slots(s, &actions);
    ra_order_edits(s, &actions);

    ra_reg *regs = ARENA_RAW(s->pool, ra_reg, s->problem->n_operands);
    for (operand_id o = 0; o < s->problem->n_operands; o++)
        regs[o] = s->access_of[o] == NO_ID ? RA_NO_REG : s->accesses.at[s->access_of[o]].reg;
    s->answer->regs = regs;
    if (s->host.explain)
        ra_give_reasons(s);
    ra_end_phase(s, PHASE_RESOLVE);
}
