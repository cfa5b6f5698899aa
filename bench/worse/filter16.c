/* Sixteen taps and their samples.  The choice of registers decides whether the loads pair up.  */
#include <stdio.h>

#define EACH(X)                                                                                    \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define TAP(k) sum += in[i + k] * taps[k];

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
    static float in[1016], out[1000], taps[16];
    for (int i = 0; i < 1016; i++)
        in[i] = taps[i & 15] = i * 37 % 101;
    kernel(out, in, taps, 1000);
    printf("%g %g\n", out[3], out[999]);
}
