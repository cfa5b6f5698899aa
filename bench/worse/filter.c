/* TAPS taps, up to 32, and their samples.  The choice of registers decides whether the loads pair up.  */
#include <stdio.h>

#define FOUR(X, k) X(k) X(k + 1) X(k + 2) X(k + 3)
#define SIXTEEN(X, k) FOUR(X, k) FOUR(X, k + 4) FOUR(X, k + 8) FOUR(X, k + 12)
#define EACH(X) SIXTEEN(X, 0) SIXTEEN(X, 16)
#define TAP(k)                                                                                     \
    if (k < TAPS)                                                                                  \
        sum += in[i + k] * taps[k];

__attribute__((noipa)) void kernel(float *out, const float *in, const float *taps, long n)
{
    for (long i = 0; i < n; i++) {
        float sum = 0;
        EACH(TAP)
        out[i] = sum;
    }
}

int main(void)
{
    static float in[1000 + TAPS], out[1000], taps[TAPS];
    for (int i = 0; i < 1000 + TAPS; i++)
        in[i] = taps[i % TAPS] = i * 37 % 101;
    kernel(out, in, taps, 1000);
    printf("%g %g\n", out[3], out[999]);
}
