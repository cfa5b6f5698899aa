/* The values that can be made anywhere, though their instructions read a register or memory.  */
#pragma once

enum making : uint8_t {
    MADE_AS_WRITTEN,
    MADE_FROM_FRAME,   /* A frame address.  */
    MADE_FROM_PAGE,    /* A symbol's address: its `adrp' and its `add' are then made together.  */
    MADE_FROM_ARGUMENT /* An argument that arrives on the stack, and stays there.  */
};

/* How INSN, which is one SET of a register that we may hand out, can be made.  */
making making_of(const rtx_insn *insn);

/* What it costs to make the result of SET again, in instructions.  0 if that is too many.  */
unsigned making_cost(making how, const_rtx set);

/* What SET makes, in terms of no pseudo.  */
static inline rtx thing_made(making how, const_rtx set)
{
    return how == MADE_FROM_PAGE ? XEXP(SET_SRC(set), 1) : SET_SRC(set);
}

struct stack_layout;

/* The same, once the frame is laid out.  */
rtx thing_made_now(const stack_layout *stack, making how, const_rtx set);

/* Emits what makes it in the hard register REG, and needs no other.  */
void emit_making(const stack_layout *stack, making how, const_rtx set, rtx reg);
