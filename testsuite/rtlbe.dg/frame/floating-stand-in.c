/* Floating-point values that are live across a rare call need no frame either.  */
/* { dg-options "-O2 dump=epilogue ira=off" } */

void report(void);

double product(const double *in, long n, double total)
{
    do {
        if (__builtin_expect(*in < 0, 0)) {
            report();
            report();
            report();
        }
        total *= *in++;
    } while (--n);
    return total;
}

/* { dg-final { scan-function product {^((?!sp).)*\tret\n} } } */
/* { dg-final { scan-file c.*.rtlbe_epilogue {v\d+ stands in for v(8|15)} } } */
