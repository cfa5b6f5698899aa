/* Without a sign that a call in a loop is rare, the frame stays outside the loop.  */
/* { dg-options "-O2" } */

void report(long);

long sum(const long *in, long n)
{
    long total = 0;
    do {
        if (*in & 1)
            report(*in);
        total += *in++;
    } while (--n);
    return total;
}

/* { dg-final { scan-function sum {^((?!\.L\d).)*\tstp\tx29, x30} } } */
