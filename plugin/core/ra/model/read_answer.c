/* Reads an answer.  It names only things that its problem has, but is not judged here.  */
#include "core/ra/model/scan.h"

enum { MAX_SLOTS = 1 << 22 };

typedef struct answer_reader {
    ra_scanner *s;
    const ra_problem *problem;
    ra_names values;
    block_id *block_of; /* By instruction.  */
    bool *listed;
    uint8_t *fate, *alternative;
    ra_reg *regs;
    VEC(ra_edit) edits;
    ra_answer answer;
} answer_reader;

static void read_choice(answer_reader *r)
{
    ra_scanner *s = r->s;
    insn_id id = scan_below(s, r->problem->n_insns, "an instruction");
    if (r->listed[id])
        scan_fail(s, "instruction %u is listed twice", id);
    r->listed[id] = true;
    scan_require(s, ":");
    if (scan_keyword(s, "removed")) {
        r->fate[id] = RA_REMOVED;
        return;
    }
    const ra_insn *insn = &r->problem->insns[id];
    for (unsigned i = 0; i < insn->n_operands; i++)
        r->regs[insn->first_operand + i] = scan_keyword(s, "none") ? RA_NO_REG : scan_reg(s);
    if (scan_keyword(s, "alternative"))
        r->alternative[id] = (uint8_t)scan_below(s, UINT8_MAX, "an alternative");
    r->fate[id] = scan_keyword(s, "swapped") ? RA_SWAPPED : RA_KEPT;
}

static ra_edit read_place(answer_reader *r)
{
    ra_scanner *s = r->s;
    ra_edit edit = {.insn = NO_ID, .to = RA_NO_REG, .from = RA_NO_REG, .value = NO_ID};
    if (scan_keyword(s, "block")) {
        edit.block = scan_below(s, r->problem->graph.n_blocks, "a block");
        edit.after = true;
    } else {
        edit.after = scan_choice(s, (const char *const[]){"before", "after", NULL},
                                 "an instruction's number, 'before', 'after' or 'block'");
        edit.insn = scan_below(s, r->problem->n_insns, "an instruction");
        edit.block = r->block_of[edit.insn];
    }
    scan_require(s, ":");
    return edit;
}

static slot_id read_slot(answer_reader *r, unsigned width)
{
    scan_choice(r->s, (const char *const[]){"slot", NULL}, "'slot'");
    slot_id slot = scan_below(r->s, MAX_SLOTS, "a slot");
    if (slot >= r->answer.n_slots[width])
        r->answer.n_slots[width] = slot + 1;
    return slot;
}

static void read_edit(answer_reader *r)
{
    ra_scanner *s = r->s;
    ra_edit edit = read_place(r);
    edit.kind = (uint8_t)scan_choice(s, ra_edit_words, "'move', 'store', 'load' or 'remat'");
    edit.width = (uint8_t)scan_choice(s, ra_width_words, "a width: 4, 8, 16, z or p");
    if (edit.kind == RA_EDIT_STORE)
        edit.slot = read_slot(r, edit.width);
    else
        edit.to = scan_reg(s);
    scan_require(s, "<-");
    if (edit.kind == RA_EDIT_LOAD)
        edit.slot = read_slot(r, edit.width);
    else if (edit.kind == RA_EDIT_REMAT)
        edit.constant = scan_below(s, r->problem->n_insns, "an instruction");
    else
        edit.from = scan_reg(s);
    if (scan_keyword(s, "for")) {
        scan_require(s, "%");
        edit.value = RA_REGS + scan_declared(s, &r->values, "value");
    }
    VEC_PUSH(s->pool, r->edits, edit);
}

static answer_reader begin(ra_scanner *s, const ra_problem *problem)
{
    answer_reader r = {s,
                       problem,
                       .block_of = ARENA_RAW(s->pool, block_id, problem->n_insns),
                       .listed = ARENA_ZERO(s->pool, bool, problem->n_insns),
                       .fate = ARENA_ZERO(s->pool, uint8_t, problem->n_insns),
                       .alternative = ARENA_ZERO(s->pool, uint8_t, problem->n_insns),
                       .regs = ARENA_ONES(s->pool, ra_reg, problem->n_operands),
                       .answer.impossible = NO_ID};
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        for (insn_id i = problem->blocks[b].first_insn; i < problem->blocks[b].end_insn; i++)
            r.block_of[i] = b;
    for (value_id id = RA_REGS; id < problem->n_values; id++) {
        const char *name = problem->value_names[id];
        ra_add_name(&r.values, (ra_name){name, (uint32_t)strlen(name)}, s->pool);
    }
    return r;
}

ra_answer ra_scan_answer(ra_scanner *s, const ra_problem *problem)
{
    ra_source heading = s->source;
    answer_reader r = begin(s, problem);
    while (scan_section_line(s))
        if (scan_at_digit(s))
            read_choice(&r);
        else
            read_edit(&r);
    for (insn_id id = 0; id < r.problem->n_insns; id++)
        if (!r.listed[id]) {
            s->source = heading;
            scan_fail(s, "the answer has no line for instruction %u", id);
        }
    r.answer.fate = r.fate;
    r.answer.alternative = r.alternative;
    r.answer.regs = r.regs;
    r.answer.edits = r.edits.at;
    r.answer.n_edits = r.edits.len;
    return r.answer;
}
