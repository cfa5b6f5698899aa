/* Proves that a function does the same after a pass has edited and reordered the instructions of
   its blocks.  The flow graph is the same on both sides.

   The old and the new code run on symbols, a block at a time.  Registers may hold anything.  What
   must agree are the *events*: loads, stores, and instructions with other effects.  Each new event
   is matched with an old one that has the same address and the same inputs.  Two events may change
   places only if they are independent.  An old load may be missing, and so may a store that nothing
   can read.  At the exit, the registers that the caller sees must agree.

   A block with one predecessor goes on from that one's state.  Any other is a *join*, and has a
   claim about each register, which every edge into it must meet:

       the new value is the old one plus a constant    >    their low 32 bits agree    >    nothing

   with a width for each side.  A claim starts as strong as the first edge allows.  When another
   edge weakens it, the join runs again.  Claims only weaken, so that ends.  */
#pragma once

#include "core/cfg/order.h"
#include "core/check/algebra.h"

enum { EQ_GENERAL_REGS = 32, EQ_STACK_POINTER = 31, EQ_REGS = 96 };

typedef unsigned __int128 eq_regs __attribute__((aligned(8)));

/* An instruction is spelt in postfix.  All that it writes takes effect at its end.  */
typedef enum eq_action {
    EQ_READ,    /* Pushes BITS of REG.  */
    EQ_NUMBER,  /* Pushes VALUE.  */
    EQ_APPLY,   /* Applies the operation VALUE, by RULE, to COUNT operands.  */
    EQ_LOAD,    /* Replaces an address by BITS of memory.  VALUE numbers the access.  */
    EQ_STORE,   /* Pops a value and then an address, likewise.  */
    EQ_WRITE,   /* Pops BITS into the COUNT registers from REG.  */
    EQ_OBSERVE, /* Pops an input of the instruction's effect.  */
} eq_action;

/* What an operation does to numbers, or to the parts of an address.  */
typedef enum eq_arithmetic {
    EQ_UNKNOWN,
    EQ_ADD,
    EQ_SUBTRACT,
    EQ_MULTIPLY,
    EQ_AND,
    EQ_OR,
    EQ_XOR,
    EQ_NEGATE,
    EQ_NOT,
    /* The first operand of these has DETAIL bits.  */
    EQ_SHIFT_LEFT,
    EQ_SHIFT_RIGHT,
    EQ_SHIFT_RIGHT_SIGNED,
    EQ_COMPARE, /* Gives an eq_outcome.  */
    EQ_LOW_PART,
    EQ_TEST, /* DETAIL has a bit for each outcome that passes.  */
    EQ_SELECT,
    EQ_PAGE,
    EQ_PAGE_SUM,
} eq_arithmetic;

/* The first of two unequal numbers is less or greater with a sign, and below or above without.  */
enum eq_outcome { EQ_LESS_BELOW, EQ_LESS_ABOVE, EQ_GREATER_BELOW, EQ_GREATER_ABOVE, EQ_EQUAL };

typedef struct eq_token {
    uint8_t action, rule;
    uint32_t reg;
    /* An operation's result depends on the machine's modes; a write clears the rest of its
       register; a load finds what never changes.  */
    bool flag;
    uint16_t bits, count;
    uint64_t value;
    uint8_t arithmetic, detail;
} eq_token;

/* What an instruction may not pass.  Each kind keeps its order among all the kinds after the
   first.  */
typedef enum eq_order {
    EQ_FREE,
    EQ_UNWINDS,
    EQ_FENCE,   /* Any access.  */
    EQ_JUMP,    /* A write of a reserved register either.  */
    EQ_BARRIER, /* An operation that depends on the machine's modes either.  */
} eq_order;

typedef struct eq_insn {
    uint32_t uid, first_token, end_token;
    eq_order order;
    eq_regs destroys, alters; /* It gives these new values, without and with regard to the old.  */
} eq_insn;

typedef struct eq_block {
    uint32_t first, end;
} eq_block;

typedef struct eq_code {
    VEC(eq_token) tokens;
    VEC(eq_insn) insns;
    eq_block *blocks;
} eq_code;

typedef struct eq_problem {
    cfg_graph graph;
    block_id exit;
    const eq_regs *lost_on_edge; /* By edge: what an exception gives new values.  */
    eq_regs reserved, seen_at_exit;
    eq_code old, now;
    uint32_t n_uids;

    /* About the old accesses.  The second is asked of a store at OFFSET from the stack pointer.  */
    bool (*may_conflict)(const struct eq_problem *problem, uint32_t earlier, uint32_t later);
    bool (*is_never_read)(const struct eq_problem *problem, uint32_t store, int64_t offset);
} eq_problem;

typedef struct eq_verdict {
    const char *fault; /* Null if it is proved.  */
    block_id block;
    uint32_t uid; /* Of the instruction at fault, or NO_ID.  */
} eq_verdict;

eq_verdict eq_prove(const eq_problem *problem, arena *pool);
