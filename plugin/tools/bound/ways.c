#include "tools/bound/ways.h"

static bool commutes(const ra_insn *insn, unsigned position)
{
    return insn->form && insn->form->commutative != RA_NO_TIE &&
           position - insn->form->commutative < 2;
}

static const ra_rule *rules_of(const ra_form *form, uint64_t alternatives)
{
    return form->rules + __builtin_ctzll(alternatives) * form->n_positions;
}

bool bound_is_always_tied(const ra_problem *problem, const ra_insn *insn, const ra_operand *input)
{
    bool tied = input->position < RA_IN_ADDRESS && !commutes(insn, input->position);
    for (uint64_t left = insn->alternatives; left && tied; left &= left - 1) {
        unsigned tie = rules_of(insn->form, left)[input->position].tie;
        tied = false;
        for (unsigned i = 0; i < insn->n_operands; i++)
            tied |= tie != RA_NO_TIE && ra_operands_of(problem, insn)[i].position == tie;
    }
    return tied;
}

/* The banks that the first of ALTERNATIVES allows OP.  */
static unsigned banks_for(const ra_insn *insn, uint64_t alternatives, bool swapped,
                          const ra_operand *op)
{
    unsigned position = op->position, banks = 0;
    if (swapped && commutes(insn, position))
        position = 2U * insn->form->commutative + 1 - position;
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        ra_mask regs = position < RA_IN_ADDRESS
                           ? rules_of(insn->form, alternatives)[position].regs[bank]
                       : position == RA_ANYWHERE || bank == RA_GENERAL ? ~0U
                                                                       : 0;
        banks |= regs & op->view->starts[bank] ? 1U << bank : 0;
    }
    return banks;
}

static bool is_as_good(const bound_way *way, const bound_way *other, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (other->banks[i] & ~way->banks[i])
            return false;
    return way->penalty <= other->penalty;
}

static void add_way(bound_step *step, bound_way way, arena *pool)
{
    uint32_t count = step->end_demand - step->first_demand, kept = 0;
    VEC_EACH (known, step->ways)
        if (is_as_good(known, &way, count))
            return;
    VEC_EACH (known, step->ways)
        if (!is_as_good(&way, known, count))
            step->ways.at[kept++] = *known;
    step->ways.len = kept;
    VEC_PUSH(pool, step->ways, way);
}

void bound_find_ways(const ra_problem *problem, const ra_insn *insn, float frequency,
                     bound_demands *found, arena *pool)
{
    bound_step *step = &VEC_LAST(found->steps);
    uint32_t count = step->end_demand - step->first_demand;
    unsigned n_orders = insn->form && insn->form->commutative != RA_NO_TIE ? 2 : 1;
    for (uint64_t left = insn->alternatives; left; left &= left - 1)
        for (unsigned swapped = 0; swapped < n_orders; swapped++) {
            uint8_t *banks = ARENA_ZERO(pool, uint8_t, count);
            bool possible = true;
            for (uint32_t i = 0; i < count; i++) {
                const ra_operand *op = found->demands.at[step->first_demand + i].operand;
                banks[i] = op ? (uint8_t)banks_for(insn, left, swapped, op) : 0;
                possible &= !op || banks[i];
            }
            double points = insn->form ? insn->form->penalties[__builtin_ctzll(left)] : 0;
            if (possible)
                add_way(step, (bound_way){banks, points * problem->costs->penalty * frequency},
                        pool);
        }
    double least = step->ways.len ? step->ways.at[0].penalty : 0;
    VEC_EACH (way, step->ways)
        least = way->penalty < least ? way->penalty : least;
    VEC_EACH (way, step->ways) {
        way->penalty -= least;
        for (uint32_t i = 0; i < count; i++)
            found->demands.at[step->first_demand + i].banks |= way->banks[i];
    }
    found->penalties += least;
    step->ways.len = step->ways.len > 1 ? step->ways.len : 0;
}
