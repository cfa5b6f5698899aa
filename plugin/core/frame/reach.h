/* How an instruction reaches a place in the stack frame.

       ldr x0, [sp + 70000]      =>      add x9, sp, 69632
                                         ldr x0, [x9 + 368]

   Offsets are known only after allocation, and one that an instruction cannot encode takes a
   register, which is set to an anchor.  */
#pragma once

#include "core/ra/model/model.h"

/* FIXED bytes, and SCALABLE more for each 16 bytes that a vector has.  */
typedef struct stack_offset {
    int64_t fixed, scalable;
} stack_offset;

static inline stack_offset stack_plus(stack_offset a, stack_offset b, int64_t times)
{
    return (stack_offset){a.fixed + times * b.fixed, a.scalable + times * b.scalable};
}

/* An `add' takes 12 bits, shifted by 12 or not.  */
enum { ADD_BITS = 12, ADD_MASK = (1 << ADD_BITS) - 1 };

/* The largest part of OFFSET that one instruction can add.  The scalable part comes last.  */
stack_offset stack_first_addend(stack_offset offset);

/* One kind of memory access.  Only the target knows what the fields mean.  */
typedef struct stack_access {
    const void *operand; /* Null for a plain move.  */
    unsigned mode, alternative;
} stack_access;

/* True if ACCESS can encode OFFSET from a register.  */
typedef bool stack_reach_test(stack_access access, stack_offset offset);

/* The part of OFFSET to put in a register.  A round one can serve neighbouring accesses too.  */
stack_offset stack_anchor_for(stack_reach_test *reaches, stack_access access, stack_offset offset);

/* A frame address in an instruction of the problem.  */
typedef struct stack_site {
    insn_id insn;
    bool in_arguments; /* OFFSET is from the argument pointer, and not the soft frame pointer.  */
    bool in_asm;
    stack_access access; /* Without an operand, no instruction need encode the address.  */
    stack_offset offset;
} stack_site;

/* How a site is reached: from REG, which holds the base plus ANCHOR, or from the base itself.  */
typedef struct stack_route {
    ra_reg reg;   /* Or RA_NO_REG.  */
    bool sets_up; /* It is the first of its instruction to use REG.  */
    stack_offset anchor;
} stack_route;

/* The sites of one instruction, with where the two soft pointers are from the base.  */
typedef struct stack_insn {
    stack_reach_test *reaches;
    const stack_site *sites;
    uint32_t count;
    unsigned alternative;
    stack_offset locals, arguments;
} stack_insn;

bool stack_is_near(const stack_insn *insn);

/* Sets ROUTES for an instruction that is not near.  False if SPARE has too few registers.  */
bool stack_find_routes(const stack_insn *insn, ra_mask spare, stack_route *routes);

/* The same for an asm, whose operands need not share a register.  Sites that are near keep the base,
   and the others get few anchors, which are numbered from 0 in the place of registers.  */
void stack_share_anchors(const stack_insn *insn, stack_route *routes);
