/* Where frame records are asked for, one is made before a loop, and an early exit has none.  */
/* { dg-options "-O2 -fno-omit-frame-pointer dump=epilogue" } */

void report(long);

long sum(const long *in, long n)
{
    long total = 0;
    for (long i = 0; i < n; i++) {
        if (__builtin_expect(in[i] < 0, 0))
            report(in[i]);
        total += in[i];
    }
    return total;
}

/* { dg-final { scan-function sum {^((?!\tldr\t).)*\tmov\tx29, sp\n} } } */
/* { dg-final { scan-file c.*.rtlbe_epilogue {: frameless} } } */
