/* With -fipa-ra a caller saves what a preserve_none callee really destroys, and no more.  */
/* { dg-options "-O2 conventions" } */
static __attribute__((preserve_none, noinline)) long light(long a)
{
    __asm__ volatile("" ::: "x27");
    return a + 1;
}

long caller(long a)
{
    return light(a) * 3;
}

/* { dg-final { scan-function caller {x27} } } */
/* { dg-final { scan-assembler-not {x28|d8} } } */
