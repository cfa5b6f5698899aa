/* Reads the variables and events off a finished allocation, and gives each event the reason that
   was noted for it.  */
#include "core/explain/findings.h"
#include "core/explain/notes.h"

typedef struct accountant {
    ra_state *s;
    const ra_notes *notes;
    const value_id *namesake;
    why_account account;
    uint32_t *variable_of; /* By leader.  */
    var_id *next_member;   /* By var: chains those of a lane, from its leader.  */
    value_id *own_value;   /* By var.  A leader's VALUE may be that of another in its lane.  */
} accountant;

static void add_stretches(accountant *a)
{
    const ra_state *s = a->s;
    why_stretch *open = NULL;
    for (ra_point point = 0; point < read_point(s->steps.len); point++) {
        const ra_step *step = &s->steps.at[point / 2];
        if (!open || open->block != step->block || open->insn != step->insn) {
            open = VEC_ADD(s->pool, a->account.stretches);
            *open = (why_stretch){.from = point, .block = step->block, .insn = step->insn};
        }
        open->to = point + 1;
        for (unsigned bank = 0; bank < RA_BANKS; bank++)
            if (a->notes->pressure[bank][point] > open->pressure[bank])
                open->pressure[bank] = a->notes->pressure[bank][point];
    }
}

/* Of the values in LEADER's lane: one with a name if there is any, and one live at POINT.  */
static value_id value_meant(const accountant *a, var_id leader, ra_point point)
{
    value_id meant = a->s->vars.at[leader].value;
    int best = -1;
    for (var_id id = leader; id != NO_ID; id = a->next_member[id]) {
        const ra_var *var = &a->s->vars.at[id];
        uint32_t i = segment_after(&var->life, point - 1);
        bool live = i < var->life.len && var->life.at[i].from <= point + 1;
        value_id value = a->own_value[id];
        int merit = 2 * (a->namesake[value] != NO_ID) + live;
        if (merit > best || (merit == best && value < meant)) {
            best = merit;
            meant = value;
        }
    }
    return a->namesake[meant] == NO_ID ? meant : a->namesake[meant];
}

static bool has_name(const accountant *a, var_id leader, ra_point point)
{
    return a->namesake[value_meant(a, leader, point)] != NO_ID;
}

static ra_location in_reg(ra_reg reg, unsigned width)
{
    return (ra_location){RA_IN_REG, (uint8_t)width, reg};
}

static ra_location in_memory(const ra_var *var)
{
    if (var->constant != NO_ID)
        return (ra_location){RA_REPEATED, var->width, var->constant};
    return (ra_location){var->slot == NO_ID ? RA_NOWHERE : RA_IN_SLOT, var->width, var->slot};
}

static void add_range(arena *pool, why_variable *variable, ra_point from, ra_point to,
                      ra_location where)
{
    if (from < to && where.kind != RA_NOWHERE)
        VEC_PUSH(pool, variable->ranges, {from, to, where});
}

static void add_ranges(arena *pool, why_variable *variable, const ra_var *var)
{
    ra_location otherwise = var->home == RA_NO_REG ? in_memory(var) : in_reg(var->home, var->width);
    uint32_t next = 0;
    VEC_EACH (segment, var->segments) {
        ra_point from = segment->from;
        for (; next < var->stays.len && var->stays.at[next].from < segment->to; next++) {
            const ra_stay *stay = &var->stays.at[next];
            add_range(pool, variable, from, stay->from, otherwise);
            add_range(pool, variable, stay->from, stay->to, in_reg(stay->reg, var->width));
            from = stay->to > from ? stay->to : from;
        }
        add_range(pool, variable, from, segment->to, otherwise);
    }
}

static void list_members(accountant *a)
{
    const ra_state *s = a->s;
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        var_id leader = s->vars.at[id].leader;
        a->own_value[id] = s->vars.at[id].value;
        if (leader != id) {
            a->next_member[id] = a->next_member[leader];
            a->next_member[leader] = id;
        }
    }
    for (value_id value = RA_REGS; value < s->fn->n_values; value++)
        for (unsigned unit = 0; unit < s->fn->values[value].units[s->bank_of[value]]; unit++)
            a->own_value[s->first_var[value] + unit] = value;
}

static void add_variables(accountant *a)
{
    const ra_state *s = a->s;
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[id];
        if (var->leader != id || !var->segments.len)
            continue;
        a->variable_of[id] = a->account.variables.len;
        why_variable variable = {
            value_meant(a, id, var->segments.at[0].from + 1), var->bank, var->width, {0}};
        add_ranges(s->pool, &variable, var);
        VEC_PUSH(s->pool, a->account.variables, variable);
    }
}

static bool borders(const ra_obstacle *obstacle, ra_point point)
{
    return obstacle->from <= point + 1 && point <= obstacle->to;
}

/* How well an obstacle accounts for an event at POINT, at the edge of the piece NEIGHBOUR.  A real
   one is better than a busy stretch, then one of that piece, then one in a nearer loop.  Outside
   loops, one that the event borders is better than a hotter one.  */
static uint32_t relevance(const accountant *a, const ra_obstacle *obstacle, ra_point point,
                          piece_id neighbour, bool spilled)
{
    const loop_forest *forest = &a->notes->forest;
    loop_id loop = forest->innermost[block_at(a->s, point)];
    while (!loop_contains_block(forest, loop, obstacle->reason.block))
        loop = forest->loops[loop].parent;
    bool repeats = forest->innermost[obstacle->reason.block] != LOOP_ROOT;
    return (uint32_t)(obstacle->weight != ONLY_BUSY) << 31 |
           (uint32_t)(obstacle->piece == neighbour) << 30 |
           (uint32_t)(obstacle->spilled == spilled) << 29 | forest->loops[loop].depth << 2 |
           (repeats ? 2 : borders(obstacle, point));
}

/* SPILLED asks for why the variable is in memory, and not why it changes registers.  */
static why_reason obstacle_for(const accountant *a, var_id leader, ra_point point, bool spilled)
{
    piece_id neighbour = NO_ID;
    VEC_EACH (obstacle, a->notes->obstacles[leader])
        if (obstacle->spilled == spilled && borders(obstacle, point))
            neighbour = obstacle->piece;
    const ra_obstacle *best = NULL;
    uint32_t highest = 0;
    VEC_EACH (obstacle, a->notes->obstacles[leader]) {
        uint32_t merit = relevance(a, obstacle, point, neighbour, spilled);
        if (!best || merit > highest || (merit == highest && ra_is_worse(obstacle, best))) {
            best = obstacle;
            highest = merit;
        }
    }
    /* A variable that was never spilled or divided has no edits of its own.  */
    return best ? best->reason : (why_reason){WHY_UNTRIED, block_at(a->s, point), NO_ID, 0, 0, 0};
}

static why_kind why_not_joined(const ra_state *s, const ra_step *step)
{
    const ra_access *sides = &s->accesses.at[step->first_access];
    if (sides[0].var < RA_REGS || sides[1].var < RA_REGS)
        return WHY_FIXED;
    if (s->vars.at[sides[0].var].bank != s->vars.at[sides[1].var].bank)
        return WHY_BANKS;
    switch (step->refusal) {
    case REFUSED_OVERLAP:
        return WHY_OVERLAP;
    case REFUSED_LANES:
        return WHY_TUPLE;
    case REFUSED_REGISTERS:
        return WHY_CONSTRAINT;
    default:
        return WHY_UNTRIED;
    }
}

/* The instruction that next works on TARGET in place while SOURCE lives on, or NO_ID.  */
static insn_id overwriter(const ra_state *s, step_id copy, var_id source, var_id target)
{
    VEC_EACH (ref, s->vars.at[target].refs) {
        if (ref->step <= copy)
            continue;
        bool in_place = s->steps.at[ref->step].block == s->steps.at[copy].block &&
                        s->accesses.at[ref->access].role & RA_READ &&
                        s->accesses.at[ref->access].role & RA_WRITE;
        return in_place && is_live_at(&s->vars.at[source], write_point(ref->step))
                   ? s->steps.at[ref->step].insn
                   : NO_ID;
    }
    return NO_ID;
}

/* The operand of either var that takes the fewest registers.  */
static why_reason narrowest_operand(const ra_state *s, var_id source, var_id target)
{
    why_reason reason = {.kind = WHY_CONSTRAINT, .available = RA_BANK_SIZE + 1, .by_choice = true};
    for (unsigned side = 0; side < 2; side++) {
        const ra_var *var = &s->vars.at[side ? source : target];
        VEC_EACH (ref, var->refs) {
            ra_mask regs = s->accesses.at[ref->access].starts & s->fn->allocatable[var->bank];
            if ((uint32_t)__builtin_popcount(regs) >= reason.available)
                continue;
            reason.available = (uint32_t)__builtin_popcount(regs);
            reason.block = s->steps.at[ref->step].block;
            reason.insn = s->steps.at[ref->step].insn;
        }
    }
    return reason;
}

static why_event *add_event(accountant *a, ra_edit_kind kind, var_id leader, step_id id)
{
    const ra_step *step = &a->s->steps.at[id];
    why_event *event = VEC_ADD(a->s->pool, a->account.events);
    *event = (why_event){.kind = kind,
                         .variable = a->variable_of[leader],
                         .point = read_point(id),
                         .value = value_meant(a, leader, read_point(id)),
                         .block = step->block,
                         .insn = step->insn};
    return event;
}

/* A copy goes by its source, unless only its destination has a name.  */
static void add_copy(accountant *a, step_id id)
{
    const ra_state *s = a->s;
    const ra_step *step = &s->steps.at[id];
    const ra_access *from = &s->accesses.at[step->first_access], *to = from + 1;
    var_id source = s->vars.at[from->var].leader, target = s->vars.at[to->var].leader;
    if (source < RA_REGS && target < RA_REGS)
        return;
    bool by_target = source < RA_REGS ||
                     (target >= RA_REGS &&
                      has_name(a, target, write_point(id)) > has_name(a, source, read_point(id)));
    why_event *event = add_event(a, RA_EDIT_MOVE, by_target ? target : source, id);
    event->from = in_reg(from->reg, step->width);
    event->to = in_reg(to->reg, step->width);
    event->reason = (why_reason){why_not_joined(s, step), step->block, step->insn, 0, 0, false};
    insn_id tied = event->reason.kind == WHY_OVERLAP ? overwriter(s, id, source, target) : NO_ID;
    if (tied != NO_ID)
        event->reason = (why_reason){WHY_TIE, step->block, tied, 0, 0, false};
    else if (event->reason.kind == WHY_CONSTRAINT)
        event->reason = narrowest_operand(s, source, target);
}

static void add_edit(accountant *a, const ra_edit *edit, const ra_action *action)
{
    if (edit->kind == RA_EDIT_MOVE && action->phase == PHASE_STEP) {
        add_copy(a, action->step);
        return;
    }
    ra_location memory = {edit->kind == RA_EDIT_REPEAT ? RA_REPEATED : RA_IN_SLOT, edit->width,
                          edit->slot};
    why_event *event =
        add_event(a, edit->kind, action->var, action->step - (action->phase == PHASE_STORE));
    event->from = edit->from == RA_NO_REG ? memory : in_reg(edit->from, edit->width);
    event->to = edit->to == RA_NO_REG ? memory : in_reg(edit->to, edit->width);
    event->reason = obstacle_for(a, action->var, event->point, action->phase != PHASE_MOVE);
}

static void add_events(accountant *a, const ra_result *result)
{
    const ra_state *s = a->s;
    for (uint32_t i = 0; i < result->n_edits; i++)
        add_edit(a, &result->edits[i], &a->notes->actions.at[i]);
    for (step_id id = 0; id < s->steps.len; id++) {
        const ra_step *step = &s->steps.at[id];
        if (step->kind == STEP_COPY && step->is_insn && result->fate[step->insn] != RA_REMOVED)
            add_copy(a, id);
    }
}

why_account why_account_for(const ra_result *result, const value_id *namesake,
                            const float *frequency, arena *pool)
{
    ra_state *s = ARENA_RAW(pool, ra_state, 1);
    *s = *result->state;
    s->pool = pool;
    const ra_notes *notes = ra_notes_of(s);
    uint32_t *starts = ARENA_RAW(pool, uint32_t, s->fn->graph.n_blocks + 1);
    for (block_id b = 0; b <= s->fn->graph.n_blocks; b++)
        starts[b] = block_from(s, b);
    accountant a = {s,
                    notes,
                    namesake,
                    {s->thorough, notes->order, notes->forest, frequency, .block_from = starts},
                    ARENA_ONES(pool, uint32_t, s->vars.len),
                    ARENA_ONES(pool, var_id, s->vars.len),
                    ARENA_RAW(pool, value_id, s->vars.len)};
    list_members(&a);
    add_stretches(&a);
    add_variables(&a);
    add_events(&a, result);
    why_find(&a.account, pool);
    return a.account;
}
