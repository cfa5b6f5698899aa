/* The handlers of docs/conventions.md save none of their state, and step in one instruction.  */
/* { dg-options "-O2 conventions" } */
#include "../../../docs/interpreter.c"

HANDLER long op_store(STATE)
{
    stack[pc->operand] = power(top, 3);
    NEXT;
}

/* { dg-final { scan-assembler-times {ldr\tx1[67], \[x20, 16\]!} 4 } } */
/* { dg-final { scan-assembler-not {st[rp]\tx(19|2[0-8]), [^\n]*sp} } } */
/* { dg-final { scan-assembler-not {mov\tx[0-9]+, x20} } } */
/* { dg-final { scan-assembler-not {\tlsl\t} } } */
