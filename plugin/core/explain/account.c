/* Reads the variables and events off an allocation.  Each event has the reason that the answer
   gives for it.  */
#include "core/explain/findings.h"

/* Of the units in a variable, so many are asked which of them an event is about.  */
enum { MAX_CANDIDATES = 64 };

typedef struct accountant {
    const ra_allocation *done;
    const ra_places *places;
    const value_id *namesake;
    arena *pool;
    why_account account;
    uint32_t *variable_of; /* By the unit that stands for it.  */
    id_vec *candidates;    /* Likewise: its units that have names, or else those that have none.  */
} accountant;

static void add_stretches(accountant *a)
{
    const ra_places *places = a->places;
    uint32_t *change[RA_BANKS], live[RA_BANKS] = {0};
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        change[bank] = ARENA_ZERO(a->pool, uint32_t, read_point(places->n_steps) + 1);
    for (const ra_unit *unit = places->units + RA_REGS; unit != places->units + places->n_units;
         unit++)
        VEC_EACH (segment, unit->segments) {
            change[unit->bank][segment->from]++;
            change[unit->bank][segment->to]--;
        }
    why_stretch *open = NULL;
    for (ra_point point = 0; point < read_point(places->n_steps); point++) {
        ra_moment step = places->steps[point / 2];
        if (!open || open->block != step.block || open->insn != step.insn) {
            open = VEC_ADD(a->pool, a->account.stretches);
            *open = (why_stretch){.from = point, .block = step.block, .insn = step.insn};
        }
        open->to = point + 1;
        for (unsigned bank = 0; bank < RA_BANKS; bank++)
            if ((live[bank] += change[bank][point]) > open->pressure[bank])
                open->pressure[bank] = live[bank];
    }
}

static bool is_named(const accountant *a, unit_id unit)
{
    return a->namesake[a->places->units[unit].value] != NO_ID;
}

static void list_candidates(accountant *a)
{
    for (unit_id id = RA_REGS; id < a->places->n_units; id++) {
        id_vec *list = &a->candidates[a->places->units[id].variable];
        if (list->len && is_named(a, id) > is_named(a, list->at[0]))
            list->len = 0;
        if (!list->len ||
            (list->len < MAX_CANDIDATES && is_named(a, id) == is_named(a, list->at[0])))
            VEC_PUSH(a->pool, *list, id);
    }
}

/* Of the values in VARIABLE: one with a name if there is any, and one live at POINT.  */
static value_id value_meant(const accountant *a, unit_id variable, ra_point point)
{
    value_id meant = NO_ID;
    bool meant_lives = false;
    VEC_EACH (id, a->candidates[variable]) {
        const ra_unit *unit = &a->places->units[*id];
        uint32_t i = segment_after(&unit->life, point - 1);
        bool lives = i < unit->life.len && unit->life.at[i].from <= point + 1;
        if (lives > meant_lives || (lives == meant_lives && unit->value < meant)) {
            meant_lives = lives;
            meant = unit->value;
        }
    }
    return a->namesake[meant] == NO_ID ? meant : a->namesake[meant];
}

static void add_variables(accountant *a)
{
    for (unit_id id = RA_REGS; id < a->places->n_units; id++) {
        const ra_unit *unit = &a->places->units[id];
        if (!unit->segments.len)
            continue;
        a->variable_of[id] = a->account.variables.len;
        why_variable variable = {
            value_meant(a, id, unit->segments.at[0].from + 1), unit->bank, unit->width, {0}};
        ra_list_ranges(unit, &variable.ranges, a->pool);
        VEC_PUSH(a->pool, a->account.variables, variable);
    }
}

static bool is_variable(const accountant *a, unit_id id)
{
    return id != NO_ID && a->variable_of[id] != NO_ID;
}

/* A copy goes by its source, unless only its destination has a name.  What moves no variable, as
   between two hard registers, is no event.  */
static void add_event(accountant *a, const ra_edit *edit, ra_edit_site site, ra_reason reason)
{
    unit_id id = site.variable;
    if (is_variable(a, site.copy) &&
        (!is_variable(a, id) ||
         is_named(a, a->candidates[site.copy].at[0]) > is_named(a, a->candidates[id].at[0])))
        id = site.copy;
    if (!is_variable(a, id))
        return;
    ra_moment step = a->places->steps[site.step];
    if (reason.kind == RA_WHY_UNSTATED ||
        (reason.kind >= RA_WHY_FIXED && edit->kind != RA_EDIT_MOVE))
        reason = (ra_reason){.block = step.block, .insn = step.insn};
    step_id obstacle =
        reason.insn == NO_ID ? a->places->label_of[reason.block] : a->places->step_of[reason.insn];
    VEC_PUSH(a->pool, a->account.events,
             {edit->kind, a->variable_of[id], read_point(site.step),
              value_meant(a, id, read_point(site.step)), step.block, step.insn,
              ra_edit_side(edit, edit->from), ra_edit_side(edit, edit->to), reason,
              read_point(obstacle)});
}

static unit_id variable_named(const accountant *a, const ra_operand *operand)
{
    unsigned bank = a->done->bank_of[operand->value];
    if (operand->value < RA_REGS)
        return NO_ID;
    return a->places->units[a->done->first_unit[operand->value] + operand->view->first[bank]]
        .variable;
}

static void add_kept_copy(accountant *a, insn_id id)
{
    const ra_insn *insn = &a->done->problem->insns[id];
    const ra_operand *ops = ra_operands_of(a->done->problem, insn);
    const ra_reg *regs = a->done->answer.regs + insn->first_operand;
    ra_edit move = {.kind = RA_EDIT_MOVE,
                    .width = ops->view->width[regs[0] / RA_BANK_SIZE],
                    .to = regs[0],
                    .from = regs[1]};
    ra_edit_site site = {a->places->step_of[id], variable_named(a, &ops[1]),
                         variable_named(a, &ops[0])};
    if (regs[0] != regs[1])
        add_event(a, &move, site, a->done->answer.copy_reasons[id]);
}

static void add_events(accountant *a)
{
    const ra_answer *answer = &a->done->answer;
    for (uint32_t i = 0; i < answer->n_edits; i++)
        add_event(a, &answer->edits[i], a->places->edit_sites[i], answer->edit_reasons[i]);
    for (insn_id id = 0; id < a->done->problem->n_insns; id++)
        if (a->done->problem->insns[id].kind == RA_INSN_COPY && answer->fate[id] != RA_REMOVED)
            add_kept_copy(a, id);
}

why_account why_account_for(const ra_allocation *done, const value_id *namesake,
                            const float *frequency, arena *pool)
{
    const cfg_graph *graph = &done->problem->graph;
    uint32_t *starts = ARENA_RAW(pool, uint32_t, graph->n_blocks + 1);
    for (block_id b = 0; b <= graph->n_blocks; b++)
        starts[b] = read_point(done->places->label_of[b]);
    cfg_order order = cfg_walk(graph, pool);
    accountant a = {
        done,
        done->places,
        namesake,
        pool,
        {done->allocator, order, loops_find(graph, &order, pool), frequency, .block_from = starts},
        ARENA_ONES(pool, uint32_t, done->places->n_units),
        ARENA_ZERO(pool, id_vec, done->places->n_units)};
    list_candidates(&a);
    add_stretches(&a);
    add_variables(&a);
    add_events(&a);
    why_find(&a.account, pool);
    return a.account;
}
