/* A frame is set up and taken down around a rare call, and the loop runs without one.  */
/* { dg-options "-O2 ira=off bbro=off" } */

void report(long);

long sum(const long *in, long n)
{
    long total = 0;
    do {
        if (__builtin_expect(*in < 0, 0))
            report(*in);
        total += *in++;
    } while (--n);
    return total;
}

/* { dg-final { scan-function sum {^((?!sp).)*\tret\n} } } */
/* { dg-final { scan-function sum {\tbl\treport\n[^:]*\tldp\tx29, x30[^:]*\tb\t} } } */
