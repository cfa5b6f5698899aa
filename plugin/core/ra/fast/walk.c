/* Drives the walk, and turns the homes that it finds into an answer.  */
#include "core/ra/fast/walker.h"
#include "core/ra/model/derive.h"

typedef struct answerer {
    walker *w;
    ra_answer *answer;
    VEC(ra_edit) edits;
    VEC(ra_reason) reasons;
    ra_mask usable; /* The general registers that need no further save.  */
} answerer;

/* The walk joins nothing: a copy vanishes only if both sides happen to get the same register.  */
static ra_reason why_copied(const walker *w, const ra_operand *to, const ra_operand *from,
                            ra_moment at)
{
    uint8_t kind = to->value < RA_REGS || from->value < RA_REGS             ? RA_WHY_FIXED
                   : w->s->bank_of[to->value] != w->s->bank_of[from->value] ? RA_WHY_BANKS
                                                                            : RA_WHY_UNTRIED;
    return (ra_reason){kind, .block = at.block, .insn = at.insn};
}

static ra_reg home_of(const walker *w, const ra_operand *operand)
{
    return walk_operand_reg(operand, w->values[operand->value].home);
}

/* Moves the registers of FROM to those of TO, in the order that overwrites none too soon.  */
static void add_moves(answerer *a, const ra_operand *to, const ra_operand *from, ra_moment at)
{
    walker *w = a->w;
    ra_reg target = home_of(w, to), source = home_of(w, from);
    unsigned bank = source / RA_BANK_SIZE, count = from->view->count[bank];
    const walk_step *step = &w->steps[walk_insn_step(at.block, at.insn)];
    ra_mask busy = step->busy[0].in[RA_GENERAL] | step->busy[1].in[RA_GENERAL] |
                   (bank == RA_GENERAL ? ra_run_of(source, count) : 0);
    for (unsigned i = 0; target != source && i < count; i++) {
        unsigned unit = target < source ? i : count - 1 - i;
        VEC_PUSH(w->s->pool, a->edits,
                 {at.block, at.insn, false, RA_EDIT_MOVE, from->view->width[bank],
                  (ra_reg)(target + unit), (ra_reg)(source + unit), .slot = NO_ID,
                  .value = from->value < RA_REGS ? to->value : from->value});
        VEC_PUSH(w->s->pool, w->spare_at_edit, a->usable & ~busy);
        VEC_PUSH(w->s->pool, a->reasons, why_copied(w, to, from, at));
    }
}

static void answer_copy(answerer *a, const ra_operand *to, const ra_operand *from, ra_moment at)
{
    ra_reg source = home_of(a->w, from);
    if (source == home_of(a->w, to) || from->view->count[source / RA_BANK_SIZE] > 1) {
        a->answer->fate[at.insn] = RA_REMOVED;
        add_moves(a, to, from, at);
    } else if (a->answer->copy_reasons) {
        a->answer->copy_reasons[at.insn] = why_copied(a->w, to, from, at);
    }
}

static void answer_insn(answerer *a, ra_moment at)
{
    walker *w = a->w;
    const ra_insn *insn = &w->problem->insns[at.insn];
    const ra_operand *operands = w->problem->operands;
    for (operand_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++) {
        const ra_operand *placed = &operands[o];
        if (w->timing[o] & WALK_MOVED) {
            placed = &operands[walk_tied_output(w, at.insn, o)];
            add_moves(a, placed, &operands[o], at);
        }
        a->answer->regs[o] = home_of(w, placed);
    }
    if (insn->kind == RA_INSN_COPY)
        answer_copy(a, &operands[insn->first_operand], &operands[insn->first_operand + 1], at);
}

static void write_answer(walker *w)
{
    const ra_problem *problem = w->problem;
    ra_answer *answer = w->s->answer;
    arena *pool = w->s->pool;
    answerer a = {w, answer, .usable = ra_paid_for(problem, RA_GENERAL, w->used.in[RA_GENERAL])};
    answer->regs = ARENA_ONES(pool, ra_reg, problem->n_operands);
    answer->copy_reasons =
        w->s->host.explain ? ARENA_ZERO(pool, ra_reason, problem->n_insns) : NULL;
    w->spare_before = ARENA_RAW(pool, ra_mask, problem->n_insns);
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        for (insn_id i = problem->blocks[b].first_insn; i < problem->blocks[b].end_insn; i++) {
            w->spare_before[i] = a.usable & ~w->steps[walk_insn_step(b, i)].busy[0].in[RA_GENERAL];
            if (problem->insns[i].kind == RA_INSN_UNDEFINE)
                answer->fate[i] = RA_REMOVED;
            if (answer->fate[i] != RA_REMOVED)
                answer_insn(&a, (ra_moment){b, i});
        }
    answer->edits = a.edits.at;
    answer->n_edits = a.edits.len;
    answer->edit_reasons = w->s->host.explain ? a.reasons.at : NULL;
}

static void dump_walk(const walker *w, bool solved)
{
    FILE *dump = w->s->host.dump;
    if (solved)
        fprintf(dump, "one walk gives every value a register; %u of them cross blocks\n\n",
                w->globals.len);
    else
        fputs("one walk is not enough: some value cannot keep one register\n\n", dump);
}

bool ra_walk(ra_state *s)
{
    walker *w = ARENA_RAW(s->pool, walker, 1);
    *w = (walker){.s = s, .problem = s->problem};
    bool solved = walk_survey(w) && walk_assign(w);
    if (s->host.dump)
        dump_walk(w, solved);
    if (solved) {
        write_answer(w);
        s->walked = w;
    }
    return solved;
}

/* The walk has none of the state that ra_publish reads.  Every value has one home, so nothing is traced
   unless debug information or remarks want the places.  */
void ra_publish_walk(const ra_state *s, ra_allocation *done, bool with_places)
{
    const walker *w = s->walked;
    const ra_problem *problem = w->problem;
    done->bank_of = s->bank_of;
    if (with_places)
        ra_derive_places(done, s->pool);
    unit_id *first_unit = ARENA_RAW(s->pool, unit_id, problem->n_values);
    ra_location *homes = ARENA_ZERO(s->pool, ra_location, w->n_units);
    for (value_id id = 0; id < RA_REGS; id++)
        first_unit[id] = id;
    for (value_id id = RA_REGS; id < problem->n_values; id++) {
        const walk_value *value = &w->values[id];
        unsigned bank = s->bank_of[id];
        first_unit[id] = value->first_unit;
        for (unsigned k = 0; value->first_insn != NO_ID && k < problem->values[id].units[bank]; k++)
            homes[value->first_unit + k] =
                ra_in_reg(value->home + k, problem->values[id].width[bank]);
    }
    done->first_unit = first_unit;
    done->homes = homes;
    memcpy(done->used, w->used.in, sizeof done->used);
    done->spare_before = w->spare_before;
    done->spare_at_edit = w->spare_at_edit.at;
}
