/* Loads start early, in registers of their own, and that never costs a save.  */
/* { dg-options "-O2 -fschedule-insns -mtune=cortex-a53" } */

long sums(const long *a, const long *b, const long *c, const long *d, long x)
{
    x = x * 3 ^ *a;
    x = x * 5 ^ *b;
    x = x * 9 ^ *c;
    return x * 17 ^ *d;
}
/* { dg-final { scan-function sums {ldr\t[^\n]*\n(\t[^e][^\n]*\n)*\tldr\t.*eor} } } */
/* { dg-final { scan-function-not sums {sp} } } */
