/* An argument stays in its register for as long as that helps.  */
void use(long *);
long fetch(void);

/* No temporary takes x0, which therefore still holds P at the call.  */
long lingers(long *p)
{
    if (p[2] < 16 && p[0] < p[1])
        use(p);
    use(p + p[3]);
    return p[4];
}
/* { dg-final { scan-function-not lingers {\tmov\tx0, x19\n} } } */

/* A call does not read the register of its result, so x0 is free before it.  */
long frees_x0(long *p, long k)
{
    long sum = 0;
    while (*p != k)
        sum += *p++;
    p[1] = sum;
    return fetch() + 1;
}
/* { dg-final { scan-function-not frees_x0 {\tmov\tx[0-9]+, x0\n} } } */

/* The result is in x0 on the paths where that is free, and moves there on the other.  */
long *splits(long *p, long n, long *other)
{
    long *found;
    if (__builtin_expect(n < 0, 0)) {
        found = other + other[0];
        __asm__ volatile("" : "+r"(found));
        register long taken __asm__("x0") = n;
        __asm__ volatile("" : : "r"(taken));
    } else {
        found = p + n * p[1];
    }
    __asm__ volatile("nop");
    return found;
}
/* { dg-final { scan-function-not splits {\tnop\n[^L]*\tmov\tx0} } } */
/* { dg-final { scan-file rtlbe.json {passed in is free only part of the time} } } */
/* { dg-final { scan-file-not rtlbe.json {save-cost} } } */
/* { dg-options "-O2 -fno-reorder-blocks record" } */
