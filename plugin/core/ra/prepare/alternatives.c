/* Chooses the cheapest alternative of an instruction, with the banks as they are.  */
#include "core/ra/prepare/select.h"

static void find_overwriters(selection *sel)
{
    const ra_problem *problem = sel->s->problem;
    insn_id *next = ARENA_ONES(sel->s->pool, insn_id, problem->n_values);
    sel->overwriter = ARENA_RAW(sel->s->pool, insn_id, problem->n_operands);
    for (block_id b = problem->graph.n_blocks; b-- > 0;)
        for (insn_id i = problem->blocks[b].end_insn; i-- > problem->blocks[b].first_insn;) {
            const ra_insn *insn = &problem->insns[i];
            const ra_operand *ops = ra_operands_of(problem, insn);
            for (unsigned k = 0; k < insn->n_operands; k++)
                sel->overwriter[insn->first_operand + k] =
                    next[ops[k].value] < problem->blocks[b].end_insn ? next[ops[k].value] : NO_ID;
            for (unsigned k = 0; k < insn->n_operands; k++)
                next[ops[k].value] = i;
            for (unsigned k = 0; k < insn->n_operands; k++)
                next[ops[k].value] = ops[k].role & RA_READ ? NO_ID : next[ops[k].value];
        }
}

void ra_study_values(selection *sel)
{
    const ra_problem *problem = sel->s->problem;
    if (sel->partner)
        return;
    find_overwriters(sel);
    sel->partner = ARENA_ONES(sel->s->pool, ra_reg, problem->n_values);
    sel->first_frequency = ARENA_RAW(sel->s->pool, float, problem->n_values);
    sel->frequency = ARENA_RAW(sel->s->pool, float, problem->n_insns);
    for (block_id b = problem->graph.n_blocks; b-- > 0;)
        for (insn_id i = problem->blocks[b].first_insn; i < problem->blocks[b].end_insn; i++) {
            const ra_operand *ops = ra_operands_of(problem, &problem->insns[i]);
            sel->frequency[i] = problem->blocks[b].frequency;
            for (unsigned k = 0; k < problem->insns[i].n_operands; k++) {
                sel->first_frequency[ops[k].value] = problem->blocks[b].frequency;
                if (problem->insns[i].kind == RA_INSN_COPY && ops[!k].value < RA_REGS)
                    sel->partner[ops[k].value] = (ra_reg)ops[!k].value;
            }
            if (problem->insns[i].kind == RA_INSN_COPY && sel->partner[ops[0].value] == RA_NO_REG)
                sel->partner[ops[0].value] = sel->partner[ops[1].value];
        }
}

unsigned ra_operand_bank(const ra_state *s, const ra_insn *insn, unsigned alternative, bool swapped,
                         const ra_operand *operand, ra_rule *rule)
{
    unsigned position = operand->position, own = s->bank_of[operand->value];
    if (position == RA_ANYWHERE || operand->value < RA_REGS) {
        *rule = (ra_rule){{~0U, ~0U, ~0U}, RA_NO_TIE, false};
        if (position < RA_IN_ADDRESS)
            rule->early = insn->form->rules[alternative * insn->form->n_positions + position].early;
        if (operand->value < RA_REGS)
            return own;
    } else if (position == RA_IN_ADDRESS) {
        *rule = (ra_rule){{[RA_GENERAL] = ~0U}, RA_NO_TIE, false};
    } else {
        const ra_form *form = insn->form;
        if (swapped && position - form->commutative < 2)
            position = 2U * form->commutative + 1 - position;
        *rule = form->rules[alternative * form->n_positions + position];
    }
    for (unsigned i = 0, bank = own; i < RA_BANKS; i++, bank = (bank + 1) % RA_BANKS)
        if (rule->regs[bank] & operand->view->starts[bank])
            return bank;
    return RA_BANKS;
}

/* True if INPUT dies here, and its value is next made just as OUTPUT dies.  That is how a value goes
   round a loop, and all of the round can then share a register.  */
static bool comes_round(const selection *sel, const ra_operand *input, const ra_operand *output)
{
    insn_id again = sel->overwriter[input - sel->s->problem->operands];
    return input->role == RA_READ && again != NO_ID && sel->last_insn[output->value] == again;
}

/* The hard register that the part of its value which OPERAND names is copied to or from.  */
static ra_reg partner_of(const selection *sel, const ra_operand *operand)
{
    ra_reg whole = sel->partner[operand->value];
    unsigned first = whole == RA_NO_REG ? RA_NO_UNIT : operand->view->first[whole / RA_BANK_SIZE];
    return first == RA_NO_UNIT ? RA_NO_REG : (ra_reg)(whole + first);
}

/* What it probably costs for INPUT to hand its register to the output at POSITION.  A value that
   was made in a much colder block is taken to live round a loop.  */
static uint32_t tie_cost(selection *sel, insn_id id, const ra_operand *input, unsigned position)
{
    const ra_insn *insn = &sel->s->problem->insns[id];
    const ra_operand *output = ra_operands_of(sel->s->problem, insn),
                     *last = output + insn->n_operands - 1;
    while (output != last && output->position != position)
        output++;
    if (output->value == input->value)
        return 0;
    ra_study_values(sel);
    if (comes_round(sel, input, output))
        return 0;
    if (sel->last_insn[input->value] != id ||
        sel->frequency[id] > 2 * sel->first_frequency[input->value])
        return TIE_COST;
    for (const ra_operand *other = last + 1 - insn->n_operands; other <= last; other++)
        if (other->position < RA_IN_ADDRESS && other->view == input->view &&
            comes_round(sel, other, output))
            return STRAY_COST;
    ra_reg wanted = partner_of(sel, output), held = partner_of(sel, input);
    if (wanted == RA_NO_REG || wanted == held)
        return 0;
    return held == RA_NO_REG ? STRAY_COST : 2 * STRAY_COST;
}

static uint32_t alternative_cost(selection *sel, insn_id id, unsigned alternative, bool swapped)
{
    const ra_state *s = sel->s;
    const ra_insn *insn = &s->problem->insns[id];
    const ra_operand *ops = ra_operands_of(s->problem, insn);
    uint32_t cost = insn->form ? insn->form->penalties[alternative] : 0;
    for (unsigned i = 0; i < insn->n_operands; i++) {
        ra_rule rule;
        unsigned bank = ra_operand_bank(s, insn, alternative, swapped, &ops[i], &rule);
        if (bank == RA_BANKS)
            return NO_WAY;
        if (bank != s->bank_of[ops[i].value])
            cost += ops[i].role & RA_READ && ops[i].role & RA_WRITE ? 2 * sel->transfer_cost
                                                                    : sel->transfer_cost;
        else if (rule.tie != RA_NO_TIE)
            cost += tie_cost(sel, id, &ops[i], rule.tie);
    }
    return cost;
}

/* True if both operands of the commutative pair are values that we place.  */
static bool can_swap(const ra_problem *problem, const ra_insn *insn)
{
    if (!insn->form || insn->form->commutative == RA_NO_TIE)
        return false;
    const ra_operand *ops = ra_operands_of(problem, insn);
    unsigned found = 0;
    for (unsigned i = 0; i < insn->n_operands; i++)
        found += ops[i].value >= RA_REGS && (unsigned)ops[i].position - insn->form->commutative < 2;
    return found == 2;
}

/* A swap would part inputs that are tied to one output because they are equal.  */
static bool has_one_tie(const ra_form *form, unsigned alternative)
{
    unsigned ties = 0;
    for (unsigned i = 0; i < form->n_positions; i++)
        ties += form->rules[alternative * form->n_positions + i].tie != RA_NO_TIE;
    return ties == 1;
}

uint32_t ra_choose_alternative(selection *sel, insn_id id)
{
    ra_state *s = sel->s;
    const ra_insn *insn = &s->problem->insns[id];
    if (insn->kind == RA_INSN_UNDEFINE)
        return 0;
    if (insn->kind == RA_INSN_COPY) {
        const ra_operand *ops = ra_operands_of(s->problem, insn);
        return s->bank_of[ops[0].value] == s->bank_of[ops[1].value] ? 0 : sel->transfer_cost;
    }
    uint32_t best = NO_WAY;
    for (uint64_t left = insn->alternatives; left && best; left &= left - 1) {
        unsigned alternative = (unsigned)__builtin_ctzll(left);
        for (unsigned swapped = 0; swapped < 2; swapped++) {
            if (swapped &&
                !(best && can_swap(s->problem, insn) && has_one_tie(insn->form, alternative)))
                break;
            uint32_t cost = alternative_cost(sel, id, alternative, swapped);
            if (cost < best) {
                best = cost;
                s->alternative[id] = (uint8_t)alternative;
                s->fate[id] = swapped ? RA_SWAPPED : RA_KEPT;
            }
        }
    }
    return best;
}
