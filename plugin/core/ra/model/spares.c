/* Finds which hard registers hold something, by liveness over the code as an answer leaves it, or
   over the problem's own hard registers.  */
#include "core/cfg/backward.h"
#include "core/ra/model/derive.h"

typedef struct reg_flow {
    const ra_problem *problem;
    const ra_answer *answer; /* May be null.  */
    unsigned bank;
    uint32_t *edits_end; /* By block.  */
    ra_mask *live_in;    /* By block.  */
    ra_mask *taken;      /* By instruction: live before it, or written early by it.  */
    ra_mask *across;     /* By instruction: live on both sides.  */
    ra_mask *at_edit;
} reg_flow;

static ra_mask pass_insn(const reg_flow *f, insn_id id, ra_mask live)
{
    const ra_insn *insn = &f->problem->insns[id];
    ra_mask read = 0, written = 0, early = 0;
    if (f->answer && f->answer->fate[id] == RA_REMOVED)
        return live;
    for (operand_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++) {
        const ra_operand *operand = &f->problem->operands[o];
        ra_id reg = f->answer && operand->value >= RA_REGS ? f->answer->regs[o] : operand->value;
        if (reg / RA_BANK_SIZE != f->bank)
            continue;
        ra_mask regs = ra_operand_regs(operand, (ra_reg)reg);
        bool is_early =
            operand->role & RA_EARLY ||
            (f->answer && insn->form && operand->position < RA_IN_ADDRESS &&
             insn->form
                 ->rules[f->answer->alternative[id] * insn->form->n_positions + operand->position]
                 .early);
        read |= operand->role & RA_READ ? regs : 0;
        written |= operand->role & RA_WRITE ? regs : 0;
        early |= is_early ? regs : 0;
    }
    ra_mask before = (live & ~written) | read;
    f->taken[id] = before | early;
    f->across[id] = (before | early) & (live | written);
    return before;
}

/* Passes backwards over the edits before *NEXT that have the given place.  */
static ra_mask pass_edits(const reg_flow *f, uint32_t *next, ra_moment at, bool after, ra_mask live)
{
    for (; *next; --*next) {
        const ra_edit *edit = &f->answer->edits[*next - 1];
        if (!ra_edit_is_at(edit, at, after))
            break;
        bool reads = edit->kind <= RA_EDIT_STORE && edit->from / RA_BANK_SIZE == f->bank;
        bool writes = edit->kind != RA_EDIT_STORE && edit->to / RA_BANK_SIZE == f->bank;
        ra_mask written = writes ? ra_edit_regs(edit, edit->to) : 0;
        live = (live & ~written) | (reads ? ra_edit_regs(edit, edit->from) : 0);
        f->at_edit[*next - 1] = live | written;
    }
    return live;
}

static bool pass_block(void *facts, block_id id)
{
    const reg_flow *f = facts;
    const ra_block *block = &f->problem->blocks[id];
    ra_mask live = f->bank == RA_GENERAL ? block->live_out : 0;
    CFG_EACH_SUCC (e, &f->problem->graph, id)
        live |= f->live_in[f->problem->graph.edges[*e].to];
    uint32_t next = f->edits_end[id];
    for (insn_id i = block->end_insn; i-- > block->first_insn;) {
        live = pass_edits(f, &next, (ra_moment){id, i}, true, live);
        live = pass_insn(f, i, live);
        live = pass_edits(f, &next, (ra_moment){id, i}, false, live);
    }
    live = pass_edits(f, &next, (ra_moment){id, NO_ID}, true, live);
    ra_mask was = f->live_in[id];
    f->live_in[id] = live & ~(f->bank == RA_GENERAL ? block->defined : 0);
    return f->live_in[id] != was;
}

static reg_flow solve(const ra_problem *problem, const ra_answer *answer, unsigned bank,
                      arena *pool)
{
    uint32_t n_blocks = problem->graph.n_blocks, n_edits = answer ? answer->n_edits : 0;
    reg_flow f = {problem,
                  answer,
                  bank,
                  ARENA_ZERO(pool, uint32_t, n_blocks),
                  ARENA_ZERO(pool, ra_mask, n_blocks),
                  ARENA_ZERO(pool, ra_mask, problem->n_insns),
                  ARENA_ZERO(pool, ra_mask, problem->n_insns),
                  ARENA_ZERO(pool, ra_mask, n_edits)};
    for (uint32_t i = 0; i < n_edits; i++)
        f.edits_end[answer->edits[i].block] = i + 1;
    cfg_solve_backward(&problem->graph, pass_block, &f, pool);
    return f;
}

static void find_used(ra_allocation *done)
{
    const ra_problem *problem = done->problem;
    const ra_answer *answer = &done->answer;
    memset(done->used, 0, sizeof done->used);
    for (insn_id i = 0; i < problem->n_insns; i++)
        for (unsigned k = 0; answer->fate[i] != RA_REMOVED && k < problem->insns[i].n_operands;
             k++) {
            operand_id o = problem->insns[i].first_operand + k;
            if (problem->operands[o].value >= RA_REGS)
                done->used[answer->regs[o] / RA_BANK_SIZE] |=
                    ra_operand_regs(&problem->operands[o], answer->regs[o]);
        }
    for (uint32_t i = 0; i < answer->n_edits; i++) {
        const ra_edit *edit = &answer->edits[i];
        if (edit->kind != RA_EDIT_STORE)
            done->used[edit->to / RA_BANK_SIZE] |= ra_edit_regs(edit, edit->to);
    }
}

void ra_derive_spares(ra_allocation *done, arena *pool)
{
    const ra_problem *problem = done->problem;
    find_used(done);
    ra_mask ours = ra_paid_for(problem, RA_GENERAL, done->used[RA_GENERAL]);
    reg_flow f = solve(problem, &done->answer, RA_GENERAL, pool);
    for (insn_id i = 0; i < problem->n_insns; i++)
        f.taken[i] = ours & ~f.taken[i];
    for (uint32_t i = 0; i < done->answer.n_edits; i++)
        f.at_edit[i] = ours & ~f.at_edit[i];
    done->spare_before = f.taken;
    done->spare_at_edit = f.at_edit;
}

ra_mask ra_held_across(const ra_problem *problem, insn_id insn, unsigned bank, arena *pool)
{
    return solve(problem, NULL, bank, pool).across[insn] & problem->allocatable[bank];
}
