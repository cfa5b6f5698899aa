#include "check_answer.h"

#include "core/check/allocation.h"
#include "random_function.h"

enum { UNIT_GRANULES = 4, VALUE_BYTES = RA_MAX_UNITS * UNIT_GRANULES * CHECK_GRANULE };
enum { PATH_BLOCKS = 60, MESSAGE_SIZE = 100 };

static const unsigned width_bytes[RA_WIDTHS] = {4, 8, 16, UNIT_GRANULES *CHECK_GRANULE, 4};

/* COUNT units of BYTES each, STRIDE apart.  */
typedef struct span {
    check_place start;
    unsigned count, bytes, stride;
} span;

typedef struct replay {
    const ra_problem *fn;
    const ra_allocation *answer;
    checker *c;
    bool locations; /* Also require what debug information would be told.  */
} replay;

static const char *say(arena *pool, const char *fault, insn_id insn)
{
    char *message = ARENA_RAW(pool, char, MESSAGE_SIZE);
    snprintf(message, MESSAGE_SIZE, "instruction %u %s", insn, fault);
    return message;
}

static span in_registers(check_space space, ra_reg reg, unsigned count, unsigned width)
{
    return (span){check_at(space, reg * CHECK_REGISTER_BYTES), count, width_bytes[width],
                  CHECK_REGISTER_BYTES};
}

static span viewed(check_space space, ra_reg reg, const ra_view *view)
{
    unsigned bank = reg / RA_BANK_SIZE;
    return in_registers(space, reg, view->count[bank], view->width[bank]);
}

static span old_span(const replay *r, operand_id id)
{
    const ra_operand *operand = &r->fn->operands[id];
    if (operand->value < RA_REGS)
        return viewed(CHECK_OLD_REGISTERS, operand->value, operand->view);
    const ra_value *value = &r->fn->values[operand->value];
    unsigned bank = value->natural_bank, bytes = width_bytes[operand->view->width[bank]];
    unsigned first = operand->view->first[bank] * width_bytes[value->width[bank]];
    return (span){check_at(CHECK_PSEUDOS, operand->value * VALUE_BYTES + first),
                  operand->view->count[bank], bytes, bytes};
}

static span new_span(const replay *r, operand_id id)
{
    return viewed(CHECK_NEW_REGISTERS, r->answer->answer.regs[id], r->fn->operands[id].view);
}

/* What an edit of WIDTH moves in or out of REG.  */
static span moved(ra_reg reg, unsigned width)
{
    bool pair = reg < RA_BANK_SIZE && width == RA_16_BYTES;
    return in_registers(CHECK_NEW_REGISTERS, reg, pair ? 2 : 1, pair ? RA_8_BYTES : width);
}

static span in_slot(slot_id slot, unsigned width)
{
    int64_t number = (int64_t)slot * RA_WIDTHS + width;
    return (span){check_at(CHECK_FRAME, number * UNIT_GRANULES * CHECK_GRANULE), 1,
                  width_bytes[width], 0};
}

typedef struct contents {
    check_value at[RA_MAX_UNITS * UNIT_GRANULES];
} contents;

static unsigned granules_each(span s)
{
    return (s.bytes + CHECK_GRANULE - 1) / CHECK_GRANULE;
}

static check_place place_in(span s, unsigned granule)
{
    return s.start + granule / granules_each(s) * s.stride +
           granule % granules_each(s) * CHECK_GRANULE;
}

static contents get(const replay *r, span s)
{
    contents got = {0};
    for (unsigned g = 0; g < s.count * granules_each(s); g++)
        got.at[g] = check_read(r->c, place_in(s, g), s.bytes);
    return got;
}

/* Writing a register spoils the rest of it.  */
static void put(const replay *r, span s, const contents *what)
{
    for (unsigned g = 0; s.stride == CHECK_REGISTER_BYTES && g < s.count * UNIT_GRANULES; g++)
        check_write(r->c,
                    s.start + g / UNIT_GRANULES * s.stride + g % UNIT_GRANULES * CHECK_GRANULE,
                    CHECK_GRANULE, check_nothing());
    for (unsigned g = 0; g < s.count * granules_each(s); g++)
        check_write(r->c, place_in(s, g), CHECK_GRANULE, check_narrow(what->at[g], s.bytes));
}

static void copy(const replay *r, span to, span from)
{
    contents what = get(r, from);
    put(r, to, &what);
}

static contents result_of(const replay *r, insn_id id)
{
    contents made = {0};
    unsigned kind = r->fn->insns[id].kind;
    for (unsigned g = 0; kind != RA_INSN_UNDEFINE && g < RA_MAX_UNITS * UNIT_GRANULES; g++)
        made.at[g] = kind == RA_INSN_CONSTANT ? check_symbol(1 + id, g) : check_fresh(r->c);
    if (kind == RA_INSN_EXTEND && r->answer->answer.fate[id] != RA_REMOVED)
        made.at[0] = check_widen(r->c, get(r, new_span(r, r->fn->insns[id].first_operand)).at[0]);
    return made;
}

static void spoil(const replay *r, ra_mask general)
{
    MASK_EACH (reg, general)
        put(r, moved(reg, RA_8_BYTES), &(contents){0});
}

static void destroy(const replay *r, const ra_clobbers *clobbers)
{
    if (!clobbers)
        return;
    const ra_mask *all = clobbers->all;
    check_destroy(r->c, (check_registers){{all[0] | (uint64_t)all[1] << 32, all[2]}}, 0);
    check_destroy(r->c, (check_registers){{(uint64_t)clobbers->above_8_bytes << 32}}, 1);
    check_destroy(r->c, (check_registers){{(uint64_t)clobbers->above_16_bytes << 32}}, 2);
}

static void run_edit(const replay *r, const ra_edit *edit)
{
    spoil(r, r->answer->spare_at_edit[edit - r->answer->answer.edits]);
    if (edit->kind == RA_EDIT_REMAT) {
        contents made = result_of(r, edit->constant);
        put(r, moved(edit->to, edit->width), &made);
        return;
    }
    span slot = in_slot(edit->slot, edit->width);
    copy(r, edit->kind == RA_EDIT_STORE ? slot : moved(edit->to, edit->width),
         edit->kind == RA_EDIT_LOAD ? slot : moved(edit->from, edit->width));
}

static void require(const replay *r, span wanted, span found, insn_id id)
{
    contents old_values = get(r, wanted), new_values = get(r, found);
    for (unsigned g = 0; g < wanted.count * granules_each(wanted); g++)
        check_require(r->c, old_values.at[g], new_values.at[g], id);
}

/* Gives the outputs of instruction ID new values, or none unless DELIVERED.  */
static void write_outputs(const replay *r, insn_id id, bool delivered)
{
    const ra_insn *insn = &r->fn->insns[id];
    for (operand_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++) {
        if (!(r->fn->operands[o].role & RA_WRITE))
            continue;
        contents made = delivered ? result_of(r, id) : (contents){0};
        put(r, old_span(r, o), &made);
        if (r->answer->answer.fate[id] != RA_REMOVED)
            put(r, new_span(r, o), &made);
    }
}

static void run_insn(const replay *r, insn_id id)
{
    const ra_insn *insn = &r->fn->insns[id];
    operand_id first = insn->first_operand;
    bool kept = r->answer->answer.fate[id] != RA_REMOVED;
    if (kept)
        spoil(r, r->answer->spare_before[id]);
    if (insn->kind == RA_INSN_COPY) {
        copy(r, old_span(r, first), old_span(r, first + 1));
        if (kept)
            copy(r, new_span(r, first), new_span(r, first + 1));
        return;
    }
    for (operand_id o = first; kept && o < first + insn->n_operands; o++)
        if (r->fn->operands[o].role & RA_READ)
            require(r, old_span(r, o), new_span(r, o), id);
    destroy(r, insn->clobbers);
    write_outputs(r, id, true);
}

/* Runs the edits from NEXT on that have the given position, and gives the one after them.  */
static uint32_t run_edits(const replay *r, uint32_t next, block_id block, insn_id insn, bool after)
{
    for (; next < r->answer->answer.n_edits; next++) {
        const ra_edit *edit = &r->answer->answer.edits[next];
        if (edit->block != block || edit->insn != insn || (insn != NO_ID && edit->after != after))
            break;
        run_edit(r, edit);
    }
    return next;
}

static span old_unit(const replay *r, value_id id, unsigned unit)
{
    unsigned bytes = width_bytes[r->fn->values[id].width[r->answer->bank_of[id]]];
    return (span){check_at(CHECK_PSEUDOS, id * VALUE_BYTES + unit * bytes), 1, bytes, bytes};
}

static void require_location(const replay *r, span wanted, ra_location place, insn_id insn)
{
    if (place.kind == RA_NOWHERE)
        return;
    contents old_values = get(r, wanted), found;
    if (place.kind == RA_REMATERIALISED)
        found = result_of(r, place.index);
    else
        found = get(r, place.kind == RA_IN_REG ? moved(place.index, place.width)
                                               : in_slot(place.index, place.width));
    for (unsigned g = 0; g < granules_each(wanted); g++)
        check_require(r->c, old_values.at[g], found.at[g], insn);
}

static void require_locations(const replay *r, block_id block, insn_id insn)
{
    for (value_id id = RA_REGS; r->locations && id < r->fn->n_values; id++)
        for (unsigned unit = 0; unit < r->fn->values[id].units[r->answer->bank_of[id]]; unit++)
            require_location(r, old_unit(r, id, unit), ra_locate(r->answer, id, unit, block, insn),
                             insn);
}

static void run_block(const replay *r, block_id id)
{
    const ra_block *block = &r->fn->blocks[id];
    destroy(r, block->arrival);
    MASK_EACH (reg, block->defined) {
        contents made = {{check_fresh(r->c)}};
        put(r, in_registers(CHECK_OLD_REGISTERS, reg, 1, RA_8_BYTES), &made);
        put(r, moved(reg, RA_8_BYTES), &made);
    }
    uint32_t next = 0;
    while (next < r->answer->answer.n_edits && r->answer->answer.edits[next].block < id)
        next++;
    next = run_edits(r, next, id, NO_ID, false);
    require_locations(r, id, NO_ID);
    for (insn_id i = block->first_insn; i < block->end_insn; i++) {
        next = run_edits(r, next, id, i, false);
        run_insn(r, i);
        if (r->fn->insns[i].kind != RA_INSN_BRANCH) {
            next = run_edits(r, next, id, i, true);
            require_locations(r, id, i);
        }
    }
    if (next < r->answer->answer.n_edits && r->answer->answer.edits[next].block <= id)
        check_require(r->c, check_fresh(r->c), check_nothing(), r->answer->answer.edits[next].insn);
    MASK_EACH (reg, block->live_out)
        require(r, in_registers(CHECK_OLD_REGISTERS, reg, 1, RA_8_BYTES), moved(reg, RA_8_BYTES),
                block->end_insn);
}

static void run_edge(const replay *r, edge_id edge)
{
    const ra_block *from = &r->fn->blocks[r->fn->graph.edges[edge].from];
    if (from->end_insn > from->first_insn && !r->fn->delivers[edge] &&
        r->fn->insns[from->end_insn - 1].kind == RA_INSN_BRANCH)
        write_outputs(r, from->end_insn - 1, false);
}

static const char *verdict_of(const replay *r, arena *pool)
{
    check_verdict verdict = check_prove(r->c);
    return verdict.proved ? NULL : say(pool, "reads a wrong value", verdict.tag);
}

static const char *prove(const ra_problem *fn, const ra_allocation *answer, bool locations,
                         arena *pool)
{
    const cfg_graph *graph = &fn->graph;
    replay r = {fn, answer, check_new(pool, graph->n_blocks + graph->n_edges), locations};
    for (block_id block = 0; block < graph->n_blocks; block++) {
        check_enter(r.c, block);
        run_block(&r, block);
    }
    for (edge_id edge = 0; edge < graph->n_edges; edge++) {
        check_add_edge(r.c, graph->edges[edge].from, graph->n_blocks + edge);
        check_add_edge(r.c, graph->n_blocks + edge, graph->edges[edge].to);
        check_enter(r.c, graph->n_blocks + edge);
        run_edge(&r, edge);
    }
    return verdict_of(&r, pool);
}

const char *check_answer_values(const ra_problem *fn, const ra_allocation *answer, arena *pool)
{
    return prove(fn, answer, false, pool);
}

const char *check_answer_locations(const ra_problem *fn, const ra_allocation *answer, arena *pool)
{
    return prove(fn, answer, true, pool);
}

const char *check_answer_on_path(const ra_problem *fn, const ra_allocation *answer, uint64_t seed,
                                 arena *pool)
{
    const cfg_graph *graph = &fn->graph;
    replay r = {fn, answer, check_new(pool, 1), false};
    block_id block = 0;
    for (unsigned length = 0; length < PATH_BLOCKS; length++) {
        run_block(&r, block);
        if (!cfg_n_succs(graph, block))
            break;
        uint32_t choice = random_below(&seed, cfg_n_succs(graph, block));
        edge_id edge = graph->succs[graph->succ_start[block] + choice];
        run_edge(&r, edge);
        block = graph->edges[edge].to;
    }
    return verdict_of(&r, pool);
}

static unsigned position_of(const replay *r, insn_id id, operand_id operand)
{
    unsigned position = r->fn->operands[operand].position;
    if (r->answer->answer.fate[id] != RA_SWAPPED)
        return position;
    unsigned first = r->fn->insns[id].form->commutative;
    return position == first ? first + 1 : position == first + 1 ? first : position;
}

static ra_rule rule_of(const replay *r, insn_id id, operand_id operand)
{
    const ra_form *form = r->fn->insns[id].form;
    unsigned position = position_of(r, id, operand);
    if (position >= RA_IN_ADDRESS) {
        ra_mask others = position == RA_ANYWHERE ? ~0U : 0;
        return (ra_rule){{~0U, others, others}, RA_NO_TIE, false};
    }
    return form->rules[r->answer->answer.alternative[id] * form->n_positions + position];
}

static ra_mask mask_of(const replay *r, operand_id operand, unsigned bank)
{
    ra_reg reg = r->answer->answer.regs[operand];
    ra_mask units = (1U << r->fn->operands[operand].view->count[bank]) - 1;
    return reg / RA_BANK_SIZE == bank ? units << reg % RA_BANK_SIZE : 0;
}

static const char *pair_fault(const replay *r, insn_id id, operand_id output, operand_id other)
{
    unsigned bank = r->answer->answer.regs[output] / RA_BANK_SIZE, tie = rule_of(r, id, other).tie;
    if (tie != RA_NO_TIE && tie == position_of(r, id, output))
        return r->answer->answer.regs[output] == r->answer->answer.regs[other] ? NULL
                                                                               : "breaks a tie";
    bool apart = rule_of(r, id, output).early || r->fn->operands[other].role & RA_WRITE;
    return apart && mask_of(r, output, bank) & mask_of(r, other, bank) ? "shares an output" : NULL;
}

static const char *operand_fault(const replay *r, insn_id id, operand_id o)
{
    const ra_insn *insn = &r->fn->insns[id];
    const ra_operand *operand = &r->fn->operands[o];
    ra_reg reg = r->answer->answer.regs[o];
    if (operand->value < RA_REGS || reg >= RA_REGS)
        return reg == operand->value && reg < RA_REGS ? NULL : "lacks its register";
    unsigned bank = reg / RA_BANK_SIZE;
    if (!((rule_of(r, id, o).regs[bank] & operand->view->starts[bank]) >> reg % RA_BANK_SIZE & 1))
        return "has a register that its rule forbids";
    if (mask_of(r, o, bank) & ~(r->fn->allocatable[bank] & r->answer->used[bank]))
        return "has a register that is not allocatable, or not declared as used";
    const char *fault = NULL;
    for (operand_id k = insn->first_operand; k < insn->first_operand + insn->n_operands; k++)
        if (!fault && k != o && operand->role & RA_WRITE)
            fault = pair_fault(r, id, o, k);
    return fault;
}

static const char *insn_fault(const replay *r, insn_id id)
{
    const ra_insn *insn = &r->fn->insns[id];
    if (r->answer->answer.fate[id] == RA_REMOVED)
        return insn->kind == RA_INSN_PLAIN || insn->kind == RA_INSN_BRANCH ? "is gone" : NULL;
    if (!(insn->alternatives >> r->answer->answer.alternative[id] & 1))
        return "takes an alternative that is not enabled";
    const char *fault = NULL;
    for (unsigned k = 0; k < insn->n_operands && !fault; k++)
        fault = operand_fault(r, id, insn->first_operand + k);
    return fault;
}

static bool is_sound_edit(const replay *r, const ra_edit *edit)
{
    unsigned bank = edit->to / RA_BANK_SIZE;
    if ((edit->kind == RA_EDIT_STORE || edit->kind == RA_EDIT_LOAD) &&
        edit->slot >= r->answer->answer.n_slots[edit->width])
        return false;
    if (edit->kind == RA_EDIT_STORE)
        return true;
    ra_mask usable = r->fn->allocatable[bank] & (r->answer->used[bank] | ~r->fn->preserved[bank]);
    return usable >> edit->to % RA_BANK_SIZE & 1;
}

const char *check_answer_rules(const ra_problem *fn, const ra_allocation *answer, arena *pool)
{
    replay r = {fn, answer, NULL, false};
    if (answer->answer.impossible != NO_ID)
        return say(pool, "is called impossible", answer->answer.impossible);
    for (insn_id id = 0; id < fn->n_insns; id++)
        if (insn_fault(&r, id))
            return say(pool, insn_fault(&r, id), id);
    for (uint32_t i = 0; i < answer->answer.n_edits; i++)
        if (!is_sound_edit(&r, &answer->answer.edits[i]))
            return say(pool, "has an edit with a bad register or slot",
                       answer->answer.edits[i].insn);
    return NULL;
}
