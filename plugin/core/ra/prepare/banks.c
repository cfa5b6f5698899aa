/* Chooses a bank for each value.

       t = [p]          ldr w0, [x1]                 ldr s0, [x1]
       f = float t      scvtf s0, w0         =>      scvtf s0, s0

   Every value starts in its natural bank.  Where that makes an instruction dear, its values try
   the other banks, each with the values that are copies of it, and then with those that it is
   computed with.  */
#include "core/ra/prepare/select.h"

enum {
    MAX_CLUSTER = 16, /* Copies of one value that are tried together.  */
    ROUNDS = 2,
};

static void index_users(selection *sel)
{
    const ra_problem *problem = sel->s->problem;
    sel->start = ARENA_ZERO(sel->s->pool, uint32_t, problem->n_values + 2);
    sel->users = ARENA_RAW(sel->s->pool, insn_id, problem->n_operands);
    for (operand_id o = 0; o < problem->n_operands; o++)
        sel->start[problem->operands[o].value + 2]++;
    for (value_id v = 0; v < problem->n_values; v++)
        sel->start[v + 2] += sel->start[v + 1];
    for (insn_id i = 0; i < problem->n_insns; i++)
        for (unsigned k = 0; k < problem->insns[i].n_operands; k++)
            sel->users[sel->start[ra_operands_of(problem, &problem->insns[i])[k].value + 1]++] = i;
}

/* Moves the COUNT values of CLUSTER to BANK, and gives the change in cost.  */
static float move_cluster(selection *sel, const value_id *cluster, unsigned count, unsigned bank)
{
    for (unsigned c = 0; c < count; c++)
        sel->s->bank_of[cluster[c]] = (uint8_t)bank;
    float change = 0;
    for (unsigned c = 0; c < count; c++)
        for (uint32_t u = sel->start[cluster[c]]; u < sel->start[cluster[c] + 1]; u++) {
            insn_id i = sel->users[u];
            if (sel->s->fate[i] == RA_REMOVED)
                continue;
            uint32_t cost = ra_choose_alternative(sel, i);
            change += ((float)cost - (float)sel->cost[i]) * sel->frequency[i];
            sel->cost[i] = cost;
        }
    return change;
}

/* True if some alternative of INSN takes both A and B in BANK.  */
static bool takes_both(const ra_insn *insn, const ra_operand *a, const ra_operand *b, unsigned bank)
{
    if (!insn->form || a->position >= RA_IN_ADDRESS || b->position >= RA_IN_ADDRESS)
        return false;
    for (uint64_t left = insn->alternatives; left; left &= left - 1) {
        const ra_rule *rules =
            insn->form->rules + (size_t)__builtin_ctzll(left) * insn->form->n_positions;
        if (rules[a->position].regs[bank] && rules[b->position].regs[bank])
            return true;
    }
    return false;
}

/* Adds to the COUNT values of CLUSTER those that INSN names with VALUE, if they are in the same
   bank and could be in BANK.  Gives the new count.  */
static unsigned gather_from(const ra_state *s, const ra_insn *insn, value_id value,
                            value_id *cluster, unsigned count, unsigned bank)
{
    const ra_operand *ops = ra_operands_of(s->problem, insn), *own = ops;
    while (own->value != value)
        own++;
    for (unsigned i = 0; i < insn->n_operands && count < MAX_CLUSTER; i++) {
        value_id other = ops[i].value;
        bool wanted = other >= RA_REGS && s->bank_of[other] == s->bank_of[value] &&
                      s->problem->values[other].units[bank];
        for (unsigned k = 0; k < count; k++)
            wanted &= cluster[k] != other;
        if (wanted && (insn->kind == RA_INSN_COPY || takes_both(insn, own, &ops[i], bank)))
            cluster[count++] = other;
    }
    return count;
}

/* Extends the COUNT values of CLUSTER through copies, and with ALL through any instruction.  */
static unsigned gather(const selection *sel, value_id *cluster, unsigned count, unsigned bank,
                       bool all)
{
    for (unsigned c = 0; c < count; c++)
        for (uint32_t u = sel->start[cluster[c]]; u < sel->start[cluster[c] + 1]; u++) {
            const ra_insn *insn = &sel->s->problem->insns[sel->users[u]];
            if (all || insn->kind == RA_INSN_COPY)
                count = gather_from(sel->s, insn, cluster[c], cluster, count, bank);
        }
    return count;
}

static bool try_cluster(selection *sel, const value_id *cluster, unsigned count, unsigned bank)
{
    unsigned before = sel->s->bank_of[cluster[0]];
    if (move_cluster(sel, cluster, count, bank) < 0)
        return true;
    move_cluster(sel, cluster, count, before);
    return false;
}

static void try_other_banks(selection *sel, value_id value, bool transfers)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        value_id cluster[MAX_CLUSTER] = {value};
        if (bank == sel->s->bank_of[value] || !sel->s->problem->values[value].units[bank])
            continue;
        if (try_cluster(sel, cluster, 1, bank))
            return;
        unsigned count = gather(sel, cluster, 1, bank, false);
        if (count > 1 && try_cluster(sel, cluster, count, bank))
            return;
        unsigned more = transfers ? gather(sel, cluster, count, bank, true) : count;
        if (more > count && try_cluster(sel, cluster, more, bank))
            return;
    }
}

void ra_improve_banks(selection *sel)
{
    const ra_problem *problem = sel->s->problem;
    uint8_t *tried = ARENA_ZERO(sel->s->pool, uint8_t, problem->n_values);
    index_users(sel);
    ra_study_values(sel);
    for (unsigned round = 1; round <= ROUNDS; round++)
        for (insn_id i = 0; i < problem->n_insns; i++)
            for (unsigned k = 0; sel->cost[i] && k < problem->insns[i].n_operands; k++) {
                value_id value = ra_operands_of(problem, &problem->insns[i])[k].value;
                if (value >= RA_REGS && tried[value] < round) {
                    tried[value] = (uint8_t)round;
                    try_other_banks(sel, value,
                                    sel->s->thorough && sel->cost[i] >= sel->transfer_cost);
                }
            }
}
