/* A statement that only copies a `register' variable keeps an instruction for a breakpoint.  */
/* { dg-options "-O0 -g" } */
int sum(register int a, register int b)
{
    register int copy = b;
    return a + copy;
}

/* { dg-final { scan-assembler {\.loc 1 5 } } } */
