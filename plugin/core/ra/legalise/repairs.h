/* Decides how to change an instruction whose operands fit no alternative, or need more registers
   than there are.

       d0 = 1.1            =>      d0 = [.LC0]             into the pool
       ld1 {v0}, [p + 16]  =>      ld1 {v0}, [t]           a new base
       asm ("+m,r" (*q))   =>      asm ("+m,r" (t))        into a register

   Each plan is one repair.  The caller makes it, describes the instruction again, and asks for the
   next.  */
#pragma once

#include "core/ra/model/constraints.h"

/* A bit for each of an instruction's operands.  */
typedef uint32_t position_set;

typedef enum operand_kind {
    OPERAND_VALUE, /* A pseudo, a part of one or a scratch: the allocator places it.  */
    OPERAND_HARD_REG,
    OPERAND_MEMORY,
    OPERAND_CONSTANT,
    OPERAND_OTHER,
} operand_kind;

typedef struct operand_shape {
    operand_kind kind;
    alternative_set accepted;    /* Those that take it as it is.  */
    alternative_set in_register; /* Those that would take a pseudo of its mode.  */
    position_set mentioned_by;   /* Of a hard register: the operands that overlap it.  */
    unsigned n_pseudos;
    bool is_whole_register;
    bool is_fixed;        /* A hard register that is reserved.  */
    bool has_pseudo_base; /* Memory whose address is one pseudo and nothing more.  */
    bool is_only_copied;  /* The instruction just moves it to or from a pseudo.  */
    bool can_be_pooled;   /* A constant.  */
    bool is_block;        /* Memory without a mode, which no move can copy.  */
    bool can_be_copied; /* Memory that a move can read, and that is not itself a repair's copy.  */
} operand_shape;

typedef struct insn_shape {
    const pattern_facts *facts;
    const operand_shape *operands;
    /* By alternative: an operand that is not what it is tied to, or is written early and read too.
       Otherwise RA_NO_TIE.  */
    const uint8_t *clashes;
    bool is_asm;
} insn_shape;

typedef enum repair_kind {
    REPAIR_NONE,
    REPAIR_SWAP,            /* Exchange the commutative pair.  */
    REPAIR_NEW_BASE,        /* Compute the address in a pseudo.  */
    REPAIR_INTO_REG,        /* Pass the operand through a new pseudo.  */
    REPAIR_INTO_POOL,       /* Read the constant from memory.  */
    REPAIR_INTO_STACK,      /* Pass all of SHARERS through one new place in the frame.  */
    REPAIR_TERM_INTO_STACK, /* Read one pseudo of an expression from the frame.  */
    REPAIR_INTO_PARTNER,    /* Pass the operand through the hard register that is PARTNER.  */
    REPAIR_BORROW_PARTNER,  /* The same, and give PARTNER its value back afterwards.  */
} repair_kind;

typedef struct repair {
    repair_kind kind;
    unsigned position, partner;
    position_set sharers;
} repair;

/* The alternatives that take INSN as it is.  */
alternative_set viable_alternatives(const insn_shape *insn);

/* The first repair on the cheapest way to an alternative, for an instruction that fits none.
   SWAPPED is INSN with its commutative pair exchanged, or null.  */
repair plan_repair(const insn_shape *insn, const insn_shape *swapped);

/* For an instruction that fits: a pseudo in the place of a hard register as its result, if only that
   register keeps it from an alternative with a tie.  */
repair plan_free_result(const insn_shape *insn);

/* For an asm that fits: a repair after which it needs fewer registers.  */
repair plan_relief(const insn_shape *insn);

/* The alternatives whose repairs would bring back from the frame what PLAN puts there.  */
alternative_set alternatives_undoing(const insn_shape *insn, repair plan);
