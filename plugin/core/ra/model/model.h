/* The problem and the answer, which the public header describes, as rtlbe's own code speaks of
   them.  */
#pragma once

#include "core/cfg/graph.h"
#include "core/support/mask.h"
#include "rtlbe/allocator.h"

typedef ra_id value_id;
typedef ra_id insn_id;
typedef ra_id operand_id;
typedef ra_id slot_id;

/* Each instruction costs 1.  */
extern const ra_costs ra_default_costs;

static inline const ra_operand *ra_operands_of(const ra_problem *problem, const ra_insn *insn)
{
    return problem->operands + insn->first_operand;
}

/* COUNT registers from REG on, as a mask of its bank.  */
static inline ra_mask ra_run_of(ra_reg reg, unsigned count)
{
    return ((1U << count) - 1) << reg % RA_BANK_SIZE;
}

/* The registers that OPERAND takes if it begins at REG.  */
static inline ra_mask ra_operand_regs(const ra_operand *operand, ra_reg reg)
{
    return ra_run_of(reg, operand->view->count[reg / RA_BANK_SIZE]);
}

/* The registers of BANK that can be written without a further save, if those in USED have one.  */
static inline ra_mask ra_paid_for(const ra_problem *problem, unsigned bank, ra_mask used)
{
    return problem->allocatable[bank] & (~problem->preserved[bank] | problem->saved[bank] | used);
}

/* The registers that EDIT names by REG, which is one of its sides.  */
static inline ra_mask ra_edit_regs(const ra_edit *edit, ra_reg reg)
{
    return ra_run_of(reg, reg < RA_BANK_SIZE && edit->width == RA_16_BYTES ? 2 : 1);
}

static inline bool ra_edit_uses_slot(const ra_edit *edit)
{
    return edit->kind == RA_EDIT_LOAD || edit->kind == RA_EDIT_STORE;
}

/* The first instruction that makes the same constant as CONSTANT, and so stands for all such.  */
static inline insn_id ra_first_maker(const ra_problem *problem, insn_id constant)
{
    return constant - problem->insns[constant].repeats;
}
