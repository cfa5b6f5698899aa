/* What is remembered about a pattern holds when the next function has other registers.  */
/* { dg-options "-O2 all=off final=replace" } */

__attribute__((target("general-regs-only"))) long integer(long *p)
{
    return p[1];
}

double floating(long *p)
{
    double result;
    asm("fmov %d0, %d1" : "=w"(result) : "w"(p[1]));
    return result;
}

__attribute__((target("+sve"))) void scalable(int *restrict to, int *restrict from)
{
    for (int i = 0; i < 1024; i++)
        to[i] += from[i];
}

/* { dg-final { scan-function floating {ldr\td0} } } */
/* { dg-final { same-as-stock } } */
