/* Constraint strings, decoded once for each pattern.  The rules for registers go to the model as a
   form.  The rest decides here which alternatives an instruction's other operands allow.  */
#ifndef RTLBE_GCC_RA_CONSTRAINTS_H
#define RTLBE_GCC_RA_CONSTRAINTS_H

#include "gcc/ra/machine.h"

/* A bit for each alternative.  */
typedef uint64_t alternative_set;

struct constraint_test {
    constraint_num constraint;
    alternative_set alternatives;
};

/* The alternatives in which an operand may be each kind of thing.  */
struct operand_facts {
    alternative_set anything, reg, any_memory, some_memory, address, tied;
    VEC(constraint_test) register_tests, constant_tests, memory_tests, address_tests;
    const insn_operand_data *declared; /* Its mode and predicate.  Null if it has no predicate.  */
    bool is_input, is_output;
};

struct pattern_facts {
    ra_form form;
    alternative_set enabled;
    alternative_set intricate; /* Those with a tie or an early clobber.  */
    const uint8_t *matches;    /* As the rules: the operand that each must equal, or RA_NO_TIE.  */
    operand_facts *operands;
};

/* The facts of INSN, which is recognised or is an asm.  Fills in the operands and duplicates of
   recog_data.  Those of an asm last as long as POOL.  */
const pattern_facts *extract_facts(rtx_insn *insn, arena *pool);

void forget_patterns(void);

/* True for what the model gives a register to.  */
static inline bool is_placeable(rtx x)
{
    return is_pseudo(without_subreg(x)) || GET_CODE(x) == SCRATCH;
}

/* The alternatives that take X as operand POSITION, whatever the other operands are.  A frame
   address is taken to be small.  */
alternative_set operand_alternatives(const pattern_facts *facts, unsigned position, rtx x);

/* Those that take MEM, whose address has only hard registers.  */
alternative_set memory_alternatives(const operand_facts *operand, rtx mem);

/* True if OPERAND's predicate takes every address that is valid for its mode.  */
static inline bool takes_any_address(const operand_facts *operand)
{
    insn_operand_predicate_fn test = operand->declared ? operand->declared->predicate : nullptr;
    return !test || test == nonimmediate_operand || test == aarch64_mov_operand ||
           test == general_operand || test == memory_operand;
}

/* An operand in recog_data that does not go with the others in ALTERNATIVE, or -1.  */
int clashing_operand(const pattern_facts *facts, unsigned alternative);

/* The alternatives that take all the operands in recog_data.  */
alternative_set insn_alternatives(const pattern_facts *facts);

#endif
