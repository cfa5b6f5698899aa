/* Chooses a bank for each value and an alternative for each instruction.  Instructions that will be
   removed because nothing reads their results are found first, so that they sway nothing.  */
#include "core/ra/prepare/select.h"

static bool is_unread(const ra_problem *problem, const ra_insn *insn, const uint32_t *reads)
{
    if (insn->kind == RA_INSN_PLAIN || insn->kind == RA_INSN_BRANCH)
        return false;
    const ra_operand *ops = ra_operands_of(problem, insn);
    for (unsigned i = 0; i < insn->n_operands; i++)
        if (ops[i].role & RA_WRITE && (ops[i].value < RA_REGS || reads[ops[i].value]))
            return false;
    return true;
}

static void remove_unread(selection *sel)
{
    const ra_problem *problem = sel->s->problem;
    uint32_t *reads = ARENA_ZERO(sel->s->pool, uint32_t, problem->n_values);
    for (operand_id o = 0; o < problem->n_operands; o++)
        reads[problem->operands[o].value] += problem->operands[o].role & RA_READ;
    for (insn_id i = problem->n_insns; i-- > 0;) {
        const ra_operand *ops = ra_operands_of(problem, &problem->insns[i]);
        bool unread = is_unread(problem, &problem->insns[i], reads);
        sel->s->fate[i] = unread ? RA_REMOVED : RA_KEPT;
        for (unsigned k = 0; k < problem->insns[i].n_operands; k++)
            if (unread) {
                reads[ops[k].value] -= ops[k].role & RA_READ;
                sel->s->lost_a_write[ops[k].value] |= ops[k].role & RA_WRITE;
            } else if (sel->last_insn[ops[k].value] == NO_ID) {
                sel->last_insn[ops[k].value] = i;
            }
    }
}

void ra_select(ra_state *s)
{
    const ra_problem *problem = s->problem;
    s->bank_of = ARENA_RAW(s->pool, uint8_t, problem->n_values);
    s->lost_a_write = ARENA_ZERO(s->pool, bool, problem->n_values);
    s->fate = ARENA_RAW(s->pool, uint8_t, problem->n_insns);
    s->alternative = ARENA_ZERO(s->pool, uint8_t, problem->n_insns);
    for (value_id v = 0; v < problem->n_values; v++)
        s->bank_of[v] = v < RA_REGS ? (uint8_t)(v / RA_BANK_SIZE) : problem->values[v].natural_bank;

    const ra_costs *costs = problem->costs;
    float transfer = (costs->move[RA_GENERAL][RA_VECTOR] + costs->move[RA_VECTOR][RA_GENERAL]) / 2;
    selection sel = {.s = s,
                     .transfer_cost = (uint32_t)(4 * lesser(transfer < 2 ? 2 : transfer, 16)),
                     .last_insn = ARENA_ONES(s->pool, insn_id, problem->n_values),
                     .cost = ARENA_ZERO(s->pool, uint32_t, problem->n_insns)};
    remove_unread(&sel);
    bool dear = false;
    for (insn_id i = 0; i < problem->n_insns; i++)
        if (s->fate[i] != RA_REMOVED) {
            sel.cost[i] = ra_choose_alternative(&sel, i);
            dear |= sel.cost[i] != 0;
            if (sel.cost[i] == NO_WAY)
                s->answer->impossible = i;
        }
    if (dear && !ra_is_stuck(s))
        ra_improve_banks(&sel);
    s->answer->fate = s->fate;
    s->answer->alternative = s->alternative;
    ra_end_phase(s, PHASE_SELECT);
}
