/* A branch takes its long form only when its own distance calls for it.  */
/* { dg-options "-O2 all=off final=replace" } */

#define TIMES_10(text) text text text text text text text text text text

void far(int x)
{
    if (x & 4)
        asm(TIMES_10(TIMES_10(TIMES_10(TIMES_10("nop\n")))));
    asm("yield");
    if (__builtin_expect(x & 8, 8))
        asm("wfe");
    asm("sev");
}

/* { dg-final { scan-function far {tst\t[wx]0, 4} } } */
/* { dg-final { scan-function far {tbn?z\t[wx]0, 3} } } */
/* { dg-final { same-as-stock } } */
