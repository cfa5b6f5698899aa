/* Finds the first alternative of a pattern whose constraints an instruction's operands meet.

   Registers rule out most alternatives with a few mask operations, and the dearer tests on addresses
   and constants run only for those that remain.  GCC judges an alternative that relates one operand
   to another or takes an address.  */
#include "gcc/gcc.h"

#include "gcc/final/final.h"
#include "gcc/target/matching.h"

static bool register_meets(rtx reg, constraint_num constraint)
{
    if (!insn_extra_register_constraint(constraint)) {
        bool allows_reg = false, allows_memory = false;
        insn_extra_constraint_allows_reg_mem(constraint, &allows_reg, &allows_memory);
        return allows_reg && constraint_satisfied_p(reg, constraint);
    }
    const HARD_REG_SET &members = reg_class_contents[reg_class_for_constraint(constraint)];
    for (unsigned regno = REGNO(reg); regno < END_REGNO(reg); regno++)
        if (!HARD_REGISTER_NUM_P(regno) || !TEST_HARD_REG_BIT(members, regno))
            return false;
    return TEST_HARD_REG_BIT(starts_for_constraint(constraint), REGNO(reg));
}

/* The alternatives that ask nothing of OPERAND which its letters can answer.  */
static alternative_set unchecked(const operand_facts *operand)
{
    return operand->anything | operand->irregular | operand->address;
}

/* Those of CANDIDATES in which OPERAND may be X.  */
static alternative_set narrow(const operand_facts *operand, rtx x, alternative_set candidates)
{
    alternative_set doubtful = candidates & ~unchecked(operand);
    VEC_EACH (letter, operand->letters) {
        constraint_num constraint = constraint_num(letter->number);
        if (letter->alternatives & doubtful &&
            (REG_P(x) ? register_meets(x, constraint)
                      : !insn_extra_register_constraint(constraint) &&
                            constraint_satisfied_p(x, constraint)))
            doubtful &= ~letter->alternatives;
    }
    return candidates & ~doubtful;
}

bool select_alternative(rtx_insn *insn)
{
    const pattern_facts *facts = facts_of_pattern(insn);
    alternative_set candidates = facts->enabled, intricate = 0;
    unsigned pending = 0;
    for (int i = 0; i < recog_data.n_operands; i++) {
        const operand_facts *operand = &facts->operands[i];
        rtx x = recog_data.operand[i];
        intricate |= operand->irregular | operand->address;
        if (!(candidates & ~unchecked(operand)))
            continue;
        if (REG_P(x))
            candidates = narrow(operand, x, candidates);
        else if (UNARY_P(x) || SUBREG_P(x))
            intricate = ~alternative_set(0);
        else
            pending |= 1U << i;
    }
    for (; candidates && recog_data.n_alternatives && !(candidates & -candidates & intricate);
         candidates &= candidates - 1) {
        alternative_set first = candidates & -candidates;
        MASK_EACH (i, pending)
            first = narrow(&facts->operands[i], recog_data.operand[i], first);
        if (first) {
            which_alternative = __builtin_ctzll(first);
            return true;
        }
    }
    return candidates && constrain_operands(1, candidates);
}
