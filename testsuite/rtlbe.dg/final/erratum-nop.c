/* A nop parts a load from a multiply-add that does not depend on it.  */
/* { dg-options "-O1 -mfix-cortex-a53-835769 all=off final=replace" } */

long f(long a, long b, long c, volatile long *p)
{
    *p;
    return a * b + c;
}

/* { dg-final { scan-function f {ldr[^\n]*\n\tnop[^\n]*\n\tmadd} } } */
/* { dg-final { same-as-stock } } */
