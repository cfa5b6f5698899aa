/* GCC's constraints, decoded once for each pattern, and which alternatives they leave an
   instruction's operands.  */
#pragma once

#include "gcc/target/machine.h"

extern "C" {
#include "core/ra/model/constraints.h"
}

/* An operand's mode and predicate.  Null if it has no predicate.  */
static inline const insn_operand_data *declaration_of(const operand_facts *operand)
{
    return static_cast<const insn_operand_data *>(operand->declared);
}

/* The facts of INSN, which is recognised or is an asm.  Fills in the operands and duplicates of
   recog_data.  Those of an asm last as long as POOL.  */
const pattern_facts *extract_facts(rtx_insn *insn, arena *pool);

/* The same for a recognised INSN whose operands and constraints are in recog_data already.  */
const pattern_facts *facts_of_pattern(rtx_insn *insn);

void forget_patterns(void);

/* True for what the model gives a register to.  */
static inline bool is_placeable(rtx x)
{
    return is_pseudo(without_subreg(x)) || GET_CODE(x) == SCRATCH;
}

/* The alternatives that take X as operand POSITION, whatever the other operands are.  A frame
   address is taken to be small.  */
alternative_set operand_alternatives(const pattern_facts *facts, unsigned position, rtx x);

/* Those that take a pseudo of MODE there.  */
alternative_set register_alternatives(const pattern_facts *facts, unsigned position,
                                      machine_mode mode);

/* Those that take MEM, whose address has only hard registers.  */
alternative_set memory_alternatives(const operand_facts *operand, rtx mem);

/* True if OPERAND's predicate takes every address that is valid for its mode.  */
static inline bool takes_any_address(const operand_facts *operand)
{
    insn_operand_predicate_fn test =
        operand->declared ? declaration_of(operand)->predicate : nullptr;
    return !test || test == nonimmediate_operand || test == aarch64_mov_operand ||
           test == general_operand || test == memory_operand;
}

/* An operand in recog_data that does not go with the others in ALTERNATIVE, or RA_NO_TIE.  */
unsigned clashing_operand(const pattern_facts *facts, unsigned alternative);

/* The alternatives that take all the operands in recog_data.  */
alternative_set insn_alternatives(const pattern_facts *facts);
