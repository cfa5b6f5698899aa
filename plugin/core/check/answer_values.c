/* Runs a problem as the old program and its answer as the new one, and asks for the proof that
   they read the same values.  Blocks and edges of the problem are both blocks of the proof.  */
#include "core/check/allocation.h"
#include "core/check/answer_words.h"
#include "core/support/mask.h"

/* A scalable vector stands for any length beyond 16 bytes.  */
enum { UNIT_GRANULES = 4, UNIT_BYTES = UNIT_GRANULES * CHECK_GRANULE };

static const unsigned width_bytes[RA_WIDTHS] = {4, 8, 16, UNIT_BYTES, 8};

/* COUNT units of BYTES each, STRIDE apart.  */
typedef struct span {
    check_place start;
    unsigned count, bytes, stride;
} span;

typedef struct contents {
    check_value at[RA_MAX_UNITS * UNIT_GRANULES];
} contents;

/* What a goal speaks of.  */
typedef struct subject {
    ra_id block, insn, value;
    ra_reg reg; /* RA_NO_REG for a location that was derived.  */
} subject;

typedef struct replay {
    const ra_problem *problem;
    const ra_answer *answer;
    const check_extras *extras;
    arena *pool;
    checker *c;
    uint32_t *first_edit; /* By block, with one more at the end.  */
    check_block current, longjmp;
    ra_id block;
    VEC(subject) subjects; /* By tag.  */
} replay;

static span in_registers(check_space space, unsigned reg, unsigned count, unsigned width)
{
    return (span){check_at(space, reg * CHECK_REGISTER_BYTES), count, width_bytes[width],
                  CHECK_REGISTER_BYTES};
}

static span viewed(check_space space, unsigned reg, const ra_view *view)
{
    unsigned bank = reg / RA_BANK_SIZE;
    return in_registers(space, reg, view->count[bank], view->width[bank]);
}

/* The low WIDTH of the COUNT units from FIRST on that VALUE would have in BANK.  */
static span in_value(const replay *r, ra_id value, unsigned bank, unsigned first, unsigned count,
                     unsigned width)
{
    unsigned bytes = width_bytes[r->problem->values[value].width[bank]];
    unsigned stride = bytes < CHECK_GRANULE ? CHECK_GRANULE : bytes;
    int64_t start = (int64_t)value * RA_MAX_UNITS * UNIT_BYTES + first * stride;
    return (span){check_at(CHECK_PSEUDOS, start), count, width_bytes[width], stride};
}

static span old_span(const replay *r, ra_id id)
{
    const ra_operand *operand = &r->problem->operands[id];
    const ra_view *view = operand->view;
    if (operand->value < RA_REGS)
        return viewed(CHECK_OLD_REGISTERS, operand->value, view);
    unsigned bank = r->problem->values[operand->value].natural_bank;
    return in_value(r, operand->value, bank, view->first[bank], view->count[bank],
                    view->width[bank]);
}

static span new_span(const replay *r, ra_id id)
{
    return viewed(CHECK_NEW_REGISTERS, r->answer->regs[id], r->problem->operands[id].view);
}

/* What an edit of WIDTH moves in or out of REG.  */
static span moved(unsigned reg, unsigned width)
{
    bool pair = reg < RA_BANK_SIZE && width == RA_16_BYTES;
    return in_registers(CHECK_NEW_REGISTERS, reg, pair ? 2 : 1, pair ? RA_8_BYTES : width);
}

static span in_slot(ra_id slot, unsigned width)
{
    int64_t number = (int64_t)slot * RA_WIDTHS + width;
    return (span){check_at(CHECK_FRAME, number * UNIT_BYTES), 1, width_bytes[width], 0};
}

static unsigned granules_in(unsigned bytes)
{
    return (bytes + CHECK_GRANULE - 1) / CHECK_GRANULE;
}

static contents get(const replay *r, span s)
{
    contents got = {0};
    for (unsigned unit = 0, n = 0; unit < s.count; unit++)
        for (unsigned g = 0; g < granules_in(s.bytes); g++)
            got.at[n++] = check_read(r->c, s.start + unit * s.stride + g * CHECK_GRANULE, s.bytes);
    return got;
}

/* Writing a register or a unit spoils the rest of it.  */
static void put(const replay *r, span s, const contents *what)
{
    unsigned own = granules_in(s.bytes), whole = granules_in(s.stride ? s.stride : s.bytes);
    for (unsigned unit = 0; unit < s.count; unit++)
        for (unsigned g = 0; g < whole && g < UNIT_GRANULES; g++)
            check_write(r->c, s.start + unit * s.stride + g * CHECK_GRANULE, CHECK_GRANULE,
                        g < own ? check_narrow(what->at[unit * own + g], s.bytes)
                                : check_nothing());
}

static void copy(const replay *r, span to, span from)
{
    contents what = get(r, from);
    put(r, to, &what);
}

static void require(replay *r, span wanted, const contents *found, subject about)
{
    contents old_values = get(r, wanted);
    bool kept = false;
    for (unsigned g = 0; g < wanted.count * granules_in(wanted.bytes); g++)
        kept |= check_require(r->c, old_values.at[g], found->at[g], r->subjects.len);
    if (kept)
        VEC_PUSH(r->pool, r->subjects, about);
}

/* What instruction ID writes to an output of WIDE's size.  */
static contents result_of(const replay *r, ra_id id, span wide)
{
    const ra_insn *insn = &r->problem->insns[id];
    contents made = {0};
    unsigned count = insn->kind == RA_INSN_UNDEFINE ? 0 : wide.count * granules_in(wide.bytes);
    for (unsigned g = 0; g < count; g++)
        made.at[g] = insn->kind == RA_INSN_CONSTANT ? check_symbol(1 + id - insn->repeats, g)
                                                    : check_fresh(r->c);
    if (insn->kind == RA_INSN_EXTEND && r->answer->fate[id] != RA_REMOVED)
        made.at[0] = check_widen(r->c, get(r, new_span(r, insn->first_operand)).at[0]);
    return made;
}

static contents constant_of(const replay *r, ra_id insn)
{
    span own = old_span(r, r->problem->insns[insn].first_operand);
    contents made = result_of(r, insn, own);
    made.at[0] = check_narrow(made.at[0], own.bytes);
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
    if (edit->kind == RA_EDIT_REMAT) {
        contents made = constant_of(r, edit->constant);
        put(r, moved(edit->to, edit->width), &made);
        return;
    }
    span slot = in_slot(edit->slot, edit->width);
    copy(r, edit->kind == RA_EDIT_STORE ? slot : moved(edit->to, edit->width),
         edit->kind == RA_EDIT_LOAD ? slot : moved(edit->from, edit->width));
}

/* Runs the edits from NEXT on that have the given place, and gives the one after them.  */
static uint32_t run_edits(const replay *r, uint32_t next, ra_id insn, bool after)
{
    for (; next < r->first_edit[r->block + 1]; next++) {
        const ra_edit *edit = &r->answer->edits[next];
        if (edit->insn != insn || (insn != RA_NO_ID && edit->after != after))
            break;
        if (r->extras->spare_at)
            spoil(r, r->extras->spare_at(r->extras->data, next));
        run_edit(r, edit);
    }
    return next;
}

static void write_output(const replay *r, ra_id insn, ra_id operand)
{
    contents made = result_of(r, insn, old_span(r, operand));
    put(r, old_span(r, operand), &made);
    if (r->answer->fate[insn] != RA_REMOVED)
        put(r, new_span(r, operand), &made);
}

static void enter(replay *r, check_block block)
{
    r->current = block;
    check_enter(r->c, block);
}

static void continue_in(replay *r, check_block next)
{
    check_add_edge(r->c, r->current, next);
    enter(r, next);
}

/* Any call may end in a longjmp, and that in a return from any call that no register survives.  */
static void add_longjmp_edges(replay *r, const ra_clobbers *clobbers)
{
    check_add_edge(r->c, r->current, r->longjmp);
    continue_in(r, check_add_block(r->c));
    if (!(r->problem->allocatable[RA_GENERAL] & ~clobbers->all[RA_GENERAL])) {
        check_add_edge(r->c, r->longjmp, r->current);
        destroy(r, clobbers);
    }
}

/* A branch's values are written on its edges.  */
static bool is_delivered(const ra_insn *insn, const ra_operand *operand)
{
    return insn->kind == RA_INSN_BRANCH && operand->role & RA_WRITE && operand->value >= RA_REGS;
}

static void run_insn(replay *r, ra_id id)
{
    const ra_insn *insn = &r->problem->insns[id];
    const ra_operand *operands = r->problem->operands;
    ra_id first = insn->first_operand, end = first + insn->n_operands;
    bool kept = r->answer->fate[id] != RA_REMOVED;
    if (kept && r->extras->spare_before)
        spoil(r, r->extras->spare_before(r->extras->data, id));
    if (insn->kind == RA_INSN_COPY) {
        copy(r, old_span(r, first), old_span(r, first + 1));
        if (kept)
            copy(r, new_span(r, first), new_span(r, first + 1));
        return;
    }
    for (ra_id o = first; kept && o < end; o++)
        if (operands[o].role & RA_READ) {
            contents found = get(r, new_span(r, o));
            require(r, old_span(r, o), &found,
                    (subject){r->block, id, operands[o].value, r->answer->regs[o]});
        }
    destroy(r, insn->clobbers);
    if (insn->clobbers && r->longjmp != NO_ID)
        add_longjmp_edges(r, insn->clobbers);
    for (ra_id o = first; o < end; o++)
        if (operands[o].role & RA_WRITE && !is_delivered(insn, &operands[o]))
            write_output(r, id, o);
}

static contents found_at(const replay *r, check_location place)
{
    if (place.kind == CHECK_CONSTANT)
        return constant_of(r, place.index);
    return get(r, place.kind == CHECK_IN_REG ? moved(place.index, place.width)
                                             : in_slot(place.index, place.width));
}

static void require_locations(replay *r, ra_id insn)
{
    const check_extras *extras = r->extras;
    for (ra_id id = RA_REGS; extras->locate && id < r->problem->n_values; id++) {
        const ra_value *value = &r->problem->values[id];
        unsigned bank = extras->bank_of(extras->data, id);
        for (unsigned unit = 0; unit < value->units[bank]; unit++) {
            check_location place = extras->locate(extras->data, id, unit, r->block, insn);
            if (place.kind == CHECK_NOWHERE)
                continue;
            contents found = found_at(r, place);
            require(r, in_value(r, id, bank, unit, 1, value->width[bank]), &found,
                    (subject){r->block, insn, id, RA_NO_REG});
        }
    }
}

static void run_block(replay *r, ra_id id)
{
    const ra_block *block = &r->problem->blocks[r->block = id];
    destroy(r, block->arrival);
    MASK_EACH (reg, block->defined) {
        contents made = {{check_fresh(r->c)}};
        put(r, in_registers(CHECK_OLD_REGISTERS, reg, 1, RA_8_BYTES), &made);
        put(r, moved(reg, RA_8_BYTES), &made);
    }
    uint32_t next = run_edits(r, r->first_edit[id], RA_NO_ID, false);
    require_locations(r, RA_NO_ID);
    for (ra_id i = block->first_insn; i < block->end_insn; i++) {
        next = run_edits(r, next, i, false);
        run_insn(r, i);
        if (r->problem->insns[i].kind != RA_INSN_BRANCH) {
            next = run_edits(r, next, i, true);
            require_locations(r, i);
        }
    }
    MASK_EACH (reg, block->live_out) {
        contents found = get(r, moved(reg, RA_8_BYTES));
        require(r, in_registers(CHECK_OLD_REGISTERS, reg, 1, RA_8_BYTES), &found,
                (subject){id, RA_NO_ID, reg, (ra_reg)reg});
    }
}

/* On an edge that does not deliver, the values keep what they had, and their registers do not.  */
static void run_edge(const replay *r, ra_id edge)
{
    const ra_problem *problem = r->problem;
    const ra_block *from = &problem->blocks[problem->graph.edges[edge].from];
    if (from->first_insn == from->end_insn)
        return;
    const ra_insn *insn = &problem->insns[from->end_insn - 1];
    for (ra_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++) {
        if (!is_delivered(insn, &problem->operands[o]))
            continue;
        if (problem->delivers[edge])
            write_output(r, from->end_insn - 1, o);
        else
            put(r, new_span(r, o), &(contents){0});
    }
}

static void run_graph(replay *r)
{
    const ra_graph *graph = &r->problem->graph;
    if (r->problem->returns_twice)
        r->longjmp = check_add_longjmp(r->c);
    for (ra_id block = 0; block < graph->n_blocks; block++) {
        enter(r, block);
        run_block(r, block);
        check_block last = r->current;
        for (uint32_t i = graph->succ_start[block]; i < graph->succ_start[block + 1]; i++) {
            enter(r, last);
            continue_in(r, check_add_block(r->c));
            run_edge(r, graph->succs[i]);
            check_add_edge(r->c, r->current, graph->edges[graph->succs[i]].to);
        }
    }
}

static void run_path(replay *r)
{
    run_block(r, 0);
    for (uint32_t i = 0; i < r->extras->path_length; i++) {
        run_edge(r, r->extras->path[i]);
        run_block(r, r->problem->graph.edges[r->extras->path[i]].to);
    }
}

static void index_edits(replay *r)
{
    uint32_t n_blocks = r->problem->graph.n_blocks, next = 0;
    r->first_edit = ARENA_RAW(r->pool, uint32_t, n_blocks + 1);
    for (ra_id block = 0; block <= n_blocks; block++) {
        while (next < r->answer->n_edits && r->answer->edits[next].block < block)
            next++;
        r->first_edit[block] = next;
    }
}

static check_fault describe(const replay *r, check_verdict verdict)
{
    subject about = r->subjects.at[verdict.tag];
    const char *way = "", *message = "the value is not where it was located";
    if (verdict.block < r->problem->graph.n_blocks && verdict.block != about.block)
        way = arena_printf(r->pool, ", coming through block %u", verdict.block);
    if (about.reg != RA_NO_REG)
        message =
            arena_printf(r->pool, REG_FORMAT " does not hold the value%s%s", REG_NAME(about.reg),
                         about.insn == RA_NO_ID ? " when the block ends" : "", way);
    return (check_fault){message, about.block, about.insn, about.value};
}

check_fault check_values_held(const ra_problem *problem, const ra_answer *answer,
                              const check_extras *extras, arena *pool)
{
    static const check_extras none;
    replay r = {.problem = problem,
                .answer = answer,
                .extras = extras ? extras : &none,
                .pool = pool,
                .c = check_new(pool, problem->graph.n_blocks),
                .longjmp = NO_ID};
    index_edits(&r);
    if (r.extras->path)
        run_path(&r);
    else
        run_graph(&r);
    check_verdict verdict = check_prove(r.c);
    return verdict.proved ? (check_fault){NULL, RA_NO_ID, RA_NO_ID, RA_NO_ID}
                          : describe(&r, verdict);
}
