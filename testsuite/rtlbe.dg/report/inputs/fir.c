/* Filters four channels at once, and keeps one frame in TAPS.  */
#include <arm_neon.h>

enum { TAPS = 36 };

void fir(float32x4_t *restrict out, const float32x4_t *in, const float *taps, long n)
{
    for (long i = 0; i < n; i++, in += TAPS) {
        float32x4_t sum = vdupq_n_f32(0);
#pragma GCC unroll 36
        for (int t = 0; t < TAPS; t++) {
            float32x4_t coef = vdupq_n_f32(taps[t]);
            sum = vfmaq_f32(sum, in[t], coef);
        }
        out[i] = sum;
    }
}
