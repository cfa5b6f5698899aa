/* The loads of a long sum all pair up.  */
/* { dg-require-gcc 11 13 } */
#define TAP(k) sum += in[i + k] * taps[k];
#define FOUR(k) TAP(k) TAP(k + 1) TAP(k + 2) TAP(k + 3)

void filter(float *out, const float *in, const float *taps, long n)
{
    for (long i = 0; i < n; i++) {
        float sum = 0;
        FOUR(0) FOUR(4) FOUR(8);
        out[i] = sum;
    }
}

/* { dg-final { scan-function-times filter {\tldp\ts} 12 } } */
