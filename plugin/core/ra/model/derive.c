/* Finds where each unit is from a bare answer, by following each operand back to its source.

       1  x1 = a + 1          v is in x1 from 1 to 2,
       2  slot 0 <- x1        in slot 0 from 2 to 3,
       3  x5 <- slot 0        and in x5 from 3 to 4
       4  use v in x5

   The answer is right, so a place that flows to a read of V holds V as far back as V's own write.
   If that write is a copy, the place holds the copy's source before it.  */
#include <stdlib.h>

#include "core/ra/model/derive.h"

/* UNIT is in WHERE once STEP has run.  */
typedef struct demand {
    unit_id unit;
    ra_location where;
    step_id step;
} demand;

typedef struct tracer {
    const ra_problem *problem;
    const ra_answer *answer;
    arena *pool;
    uint8_t *bank_of;
    unit_id *first_unit;
    VEC(ra_unit) units;
    VEC(ra_moment) steps;
    id_vec edit_of; /* By step, or NO_ID.  */
    step_id *label_of, *step_of;
    ra_edit_site *edit_sites;

    /* The steps that write each, in order.  */
    id_vec *unit_writes, reg_writes[RA_REGS], *slot_writes[RA_WIDTHS];
    VEC(demand) work;
    demand *seen; /* An open hash table, in which an empty entry has no unit.  */
    size_t n_seen, seen_size;
} tracer;

/* A value is where its first operand is, if it can live there.  */
static void choose_banks(tracer *t)
{
    const ra_problem *problem = t->problem;
    for (value_id v = 0; v < problem->n_values; v++)
        t->bank_of[v] = v < RA_REGS ? (uint8_t)(v / RA_BANK_SIZE) : problem->values[v].natural_bank;
    for (insn_id i = problem->n_insns; i-- > 0;)
        for (unsigned k = 0; t->answer->fate[i] != RA_REMOVED && k < problem->insns[i].n_operands;
             k++) {
            operand_id o = problem->insns[i].first_operand + k;
            value_id v = problem->operands[o].value;
            if (v >= RA_REGS && problem->values[v].units[t->answer->regs[o] / RA_BANK_SIZE])
                t->bank_of[v] = t->answer->regs[o] / RA_BANK_SIZE;
        }
}

static void add_units(tracer *t)
{
    for (value_id v = 0; v < t->problem->n_values; v++) {
        const ra_value *value = &t->problem->values[v];
        uint8_t bank = t->bank_of[v];
        t->first_unit[v] = t->units.len;
        for (unsigned unit = 0; unit < (v < RA_REGS ? 1U : value->units[bank]); unit++)
            VEC_PUSH(t->pool, t->units,
                     {.variable = t->units.len,
                      .value = v,
                      .bank = bank,
                      .namesake = v,
                      .constant = NO_ID,
                      .width = v < RA_REGS ? RA_4_BYTES : value->width[bank]});
    }
    t->unit_writes = ARENA_ZERO(t->pool, id_vec, t->units.len);
}

/* COUNT units from FIRST on.  WHOLE says that the operand leaves out no bits of them.  */
typedef struct named_units {
    unit_id first;
    unsigned count;
    bool whole;
} named_units;

static named_units units_of(const tracer *t, const ra_operand *operand)
{
    unsigned bank = t->bank_of[operand->value];
    unit_id first =
        t->first_unit[operand->value] + (operand->value < RA_REGS ? 0 : operand->view->first[bank]);
    return (named_units){first, operand->view->count[bank],
                         operand->view->width[bank] >= t->units.at[first].width};
}

static void require(tracer *t, unit_id unit, ra_location where, step_id step)
{
    where.width = where.kind == RA_IN_REG ? t->units.at[unit].width : where.width;
    VEC_PUSH(t->pool, t->work, {unit, where, step});
}

static step_id add_step(tracer *t, ra_moment moment, uint32_t edit)
{
    VEC_PUSH(t->pool, t->steps, moment);
    VEC_PUSH(t->pool, t->edit_of, edit);
    return t->steps.len - 1;
}

static void note_written(tracer *t, unsigned bank, ra_mask regs, step_id step)
{
    MASK_EACH (index, regs)
        VEC_PUSH(t->pool, t->reg_writes[bank * RA_BANK_SIZE + index], step);
}

static void add_edits(tracer *t, uint32_t *next, ra_moment at, bool after)
{
    for (; *next < t->answer->n_edits; ++*next) {
        const ra_edit *edit = &t->answer->edits[*next];
        if (!ra_edit_is_at(edit, at, after))
            break;
        step_id step = add_step(t, at, *next);
        t->edit_sites[*next] = (ra_edit_site){step, NO_ID, NO_ID};
        if (edit->kind == RA_EDIT_STORE)
            VEC_PUSH(t->pool, t->slot_writes[edit->width][edit->slot], step);
        else
            note_written(t, edit->to / RA_BANK_SIZE, ra_edit_regs(edit, edit->to), step);
    }
}

static void add_insn(tracer *t, block_id block, insn_id id)
{
    const ra_insn *insn = &t->problem->insns[id];
    step_id step = t->step_of[id] = add_step(t, (ra_moment){block, id}, NO_ID);
    for (operand_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++) {
        const ra_operand *operand = &t->problem->operands[o];
        named_units named = units_of(t, operand);
        for (unsigned k = 0; operand->role & RA_WRITE && k < named.count; k++)
            VEC_PUSH(t->pool, t->unit_writes[named.first + k], step);
        if (t->answer->fate[id] == RA_REMOVED)
            continue;
        ra_reg reg = t->answer->regs[o];
        if (operand->role & RA_WRITE)
            note_written(t, reg / RA_BANK_SIZE, ra_operand_regs(operand, reg), step);
        if (insn->kind == RA_INSN_COPY || !named.whole ||
            operand->view->count[reg / RA_BANK_SIZE] != named.count)
            continue;
        for (unsigned k = 0; k < named.count; k++) {
            if (operand->role & RA_READ)
                require(t, named.first + k, ra_in_reg(reg + k, 0), step - 1);
            if (operand->role & RA_WRITE && operand->value >= RA_REGS)
                VEC_PUSH(t->pool, t->units.at[named.first + k].stays,
                         {write_point(step), write_point(step) + 1,
                          ra_in_reg(reg + k, t->units.at[named.first + k].width)});
        }
    }
}

static void add_block(tracer *t, block_id id, uint32_t *next_edit)
{
    const ra_block *block = &t->problem->blocks[id];
    t->label_of[id] = add_step(t, (ra_moment){id, NO_ID}, NO_ID);
    note_written(t, RA_GENERAL, block->defined, t->label_of[id]);
    add_edits(t, next_edit, (ra_moment){id, NO_ID}, true);
    for (insn_id i = block->first_insn; i < block->end_insn; i++) {
        add_edits(t, next_edit, (ra_moment){id, i}, false);
        add_insn(t, id, i);
        add_edits(t, next_edit, (ra_moment){id, i}, true);
    }
    MASK_EACH (reg, block->live_out)
        require(t, reg, ra_in_reg(reg, 0), t->steps.len - 1);
}

static demand *entry_for(demand *table, size_t size, demand d)
{
    uint64_t hash = ((uint64_t)d.unit << 32 | d.step) * 0x9e3779b97f4a7c15U;
    for (size_t i = (size_t)(hash >> 32) + d.where.index;; i++) {
        demand *entry = &table[i & (size - 1)];
        if (entry->unit == NO_ID || (entry->unit == d.unit && entry->step == d.step &&
                                     ra_same_location(entry->where, d.where)))
            return entry;
    }
}

static bool is_new(tracer *t, demand d)
{
    if (2 * t->n_seen >= t->seen_size) {
        size_t size = t->seen_size ? 4 * t->seen_size : 256;
        demand *table = ARENA_ONES(t->pool, demand, size);
        for (size_t i = 0; i < t->seen_size; i++)
            if (t->seen[i].unit != NO_ID)
                *entry_for(table, size, t->seen[i]) = t->seen[i];
        t->seen = table;
        t->seen_size = size;
    }
    demand *entry = entry_for(t->seen, t->seen_size, d);
    bool fresh = entry->unit == NO_ID;
    *entry = d;
    t->n_seen += fresh;
    return fresh;
}

/* The last of STEPS that is no later than STEP, or FLOOR if that is later.  */
static step_id last_by(const id_vec *steps, step_id step, step_id floor)
{
    uint32_t low = PARTITION_POINT(i, 0, steps->len, steps->at[i] <= step);
    return low && steps->at[low - 1] > floor ? steps->at[low - 1] : floor;
}

static step_id last_write_of(const tracer *t, ra_location where, step_id step, step_id floor)
{
    if (where.kind == RA_REMATERIALISED)
        return floor;
    return last_by(where.kind == RA_IN_REG ? &t->reg_writes[where.index]
                                           : &t->slot_writes[where.width][where.index],
                   step, floor);
}

static void cross_edit(tracer *t, demand d)
{
    const ra_edit *edit = &t->answer->edits[t->edit_of.at[d.step]];
    unit_id *named = &t->edit_sites[t->edit_of.at[d.step]].variable;
    if (d.unit >= RA_REGS && (*named == NO_ID || t->units.at[d.unit].value == edit->value))
        *named = d.unit;
    bool pair =
        edit->width == RA_16_BYTES && (edit->to < RA_BANK_SIZE || edit->from < RA_BANK_SIZE);
    if (!pair && edit->width >= t->units.at[d.unit].width)
        require(t, d.unit, ra_edit_side(edit, edit->kind <= RA_EDIT_STORE ? edit->from : RA_NO_REG),
                d.step - 1);
}

/* The copy at D's step writes D's unit, or D's register, or both.  */
static void cross_copy(tracer *t, demand d, bool writes_register)
{
    const ra_insn *copy = &t->problem->insns[t->steps.at[d.step].insn];
    const ra_operand *ops = ra_operands_of(t->problem, copy);
    named_units to = units_of(t, &ops[0]), from = units_of(t, &ops[1]);
    unsigned k = d.unit - to.first;
    if (k >= to.count || to.count != from.count || !from.whole)
        return;
    if (writes_register) {
        const ra_reg *regs = t->answer->regs + copy->first_operand;
        if (d.where.index != regs[0] + k ||
            ops[0].view->count[regs[0] / RA_BANK_SIZE] != to.count ||
            ops[1].view->count[regs[1] / RA_BANK_SIZE] != to.count)
            return;
        d.where.index = regs[1] + k;
    }
    require(t, from.first + k, d.where, d.step - 1);
}

static void follow(tracer *t, demand d)
{
    const cfg_graph *graph = &t->problem->graph;
    block_id block = t->steps.at[d.step].block;
    step_id label = t->label_of[block], filled = last_write_of(t, d.where, d.step, label);
    step_id start = last_by(&t->unit_writes[d.unit], d.step, filled);
    const ra_insn *insn = start == label || t->edit_of.at[start] != NO_ID
                              ? NULL
                              : &t->problem->insns[t->steps.at[start].insn];
    /* What is read at the next step is still there at its read point.  */
    ra_point to = write_point(d.step) + (d.step + 1 == t->label_of[block + 1] ? 1 : 2);
    if (d.unit >= RA_REGS)
        VEC_PUSH(t->pool, t->units.at[d.unit].stays,
                 {start == label ? read_point(start) : write_point(start), to, d.where});
    d.step = start;
    if (!is_new(t, d))
        return;
    if (insn && insn->kind == RA_INSN_COPY)
        cross_copy(t, d, filled == start);
    else if (t->edit_of.at[start] != NO_ID)
        cross_edit(t, d);
    else if (start == label &&
             !(d.unit < RA_BANK_SIZE && t->problem->blocks[block].defined >> d.unit & 1))
        CFG_EACH_PRED (e, graph, block)
            require(t, d.unit, d.where, t->label_of[graph->edges[*e].from + 1] - 1);
}

static int by_start(const void *left, const void *right)
{
    const ra_stay *a = left, *b = right;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    if (a->to != b->to)
        return a->to > b->to ? -1 : 1;
    if (a->where.kind != b->where.kind || a->where.width != b->where.width)
        return (a->where.kind - b->where.kind) * RA_WIDTHS + a->where.width - b->where.width;
    return (a->where.index > b->where.index) - (a->where.index < b->where.index);
}

/* Appends what STAYS does not yet reach of STAY.  */
static void extend(arena *pool, stay_vec *stays, ra_stay stay)
{
    ra_stay *last = stays->len ? &VEC_LAST(*stays) : NULL;
    if (last && last->to > stay.from)
        stay.from = last->to;
    if (stay.from >= stay.to)
        return;
    if (last && last->to == stay.from && ra_same_location(last->where, stay.where))
        last->to = stay.to;
    else
        *VEC_ADD(pool, *stays) = stay;
}

/* Leaves one place at each point: a register if there is any.  */
static void flatten_stays(arena *pool, ra_unit *unit)
{
    stay_vec in_regs = {0}, in_memory = {0};
    if (unit->stays.len)
        qsort(unit->stays.at, unit->stays.len, sizeof(ra_stay), by_start);
    VEC_EACH (stay, unit->stays)
        extend(pool, stay->where.kind == RA_IN_REG ? &in_regs : &in_memory, *stay);
    unit->stays.len = 0;
    uint32_t next = 0;
    VEC_EACH (stay, in_memory) {
        for (; next < in_regs.len && in_regs.at[next].from < stay->to; next++) {
            extend(pool, &unit->stays, (ra_stay){stay->from, in_regs.at[next].from, stay->where});
            extend(pool, &unit->stays, in_regs.at[next]);
        }
        extend(pool, &unit->stays, *stay);
    }
    for (; next < in_regs.len; next++)
        extend(pool, &unit->stays, in_regs.at[next]);
}

/* A write that nothing reads is a moment of life too, so that no earlier place is taken for it.  */
static ra_location finish_unit(tracer *t, unit_id id)
{
    ra_unit *unit = &t->units.at[id];
    const id_vec *writes = &t->unit_writes[id];
    flatten_stays(t->pool, unit);
    bool settled = unit->stays.len;
    uint32_t next = 0;
    for (uint32_t i = 0; i <= unit->stays.len; i++) {
        const ra_stay *stay = i < unit->stays.len ? &unit->stays.at[i] : NULL;
        for (; next < writes->len && (!stay || write_point(writes->at[next]) < stay->from); next++)
            append_segment(
                t->pool, &unit->life,
                (ra_segment){write_point(writes->at[next]), write_point(writes->at[next]) + 1, id});
        if (stay) {
            append_segment(t->pool, &unit->life, (ra_segment){stay->from, stay->to, id});
            append_segment(t->pool, &unit->segments, (ra_segment){stay->from, stay->to, id});
            settled &= ra_same_location(stay->where, unit->stays.at[0].where);
        }
    }
    return settled ? unit->stays.at[0].where : (ra_location){.kind = RA_NOWHERE};
}

void ra_derive_places(ra_allocation *done, arena *pool)
{
    const ra_problem *problem = done->problem;
    uint32_t n_blocks = problem->graph.n_blocks, next_edit = 0;
    tracer t = {.problem = problem,
                .answer = &done->answer,
                .pool = pool,
                .bank_of = ARENA_RAW(pool, uint8_t, problem->n_values),
                .first_unit = ARENA_RAW(pool, unit_id, problem->n_values),
                .label_of = ARENA_RAW(pool, step_id, n_blocks + 1),
                .step_of = ARENA_RAW(pool, step_id, problem->n_insns),
                .edit_sites = ARENA_RAW(pool, ra_edit_site, done->answer.n_edits)};
    for (unsigned width = 0; width < RA_WIDTHS; width++)
        t.slot_writes[width] = ARENA_ZERO(pool, id_vec, done->answer.n_slots[width]);
    if (done->bank_of)
        memcpy(t.bank_of, done->bank_of, problem->n_values);
    else
        choose_banks(&t);
    add_units(&t);
    for (block_id b = 0; b < n_blocks; b++)
        add_block(&t, b, &next_edit);
    t.label_of[n_blocks] = t.steps.len;
    while (t.work.len)
        follow(&t, VEC_POP(t.work));

    ra_location *homes = ARENA_ZERO(pool, ra_location, t.units.len);
    for (unit_id id = RA_REGS; id < t.units.len; id++)
        homes[id] = finish_unit(&t, id);
    ra_places *places = ARENA_RAW(pool, ra_places, 1);
    *places = (ra_places){t.steps.len, t.units.len, t.steps.at,  t.label_of,
                          t.step_of,   t.units.at,  t.edit_sites};
    done->bank_of = t.bank_of;
    done->first_unit = t.first_unit;
    done->homes = homes;
    done->places = places;
}
