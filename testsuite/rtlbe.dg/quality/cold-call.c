/* A call that hardly runs makes the loop around it save nothing.  */

void complain(long);

long checksum(const long *in, long n, long limit)
{
    long sum = 0, mix = limit;
    for (long i = 0; i < n; i++) {
        if (__builtin_expect(in[i] > limit, 0))
            complain(i);
        sum += in[i];
        mix ^= sum;
    }
    return sum * mix;
}

/* No stack access comes before the first return.  */
/* { dg-final { scan-function checksum {^((?!sp).)*\tret\n} } } */
/* { dg-final { scan-function-times checksum {\tstp\tx29, x30} 1 } } */
