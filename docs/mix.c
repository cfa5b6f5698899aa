/* Mixes a stereo signal through a matrix, and limits it.  */
#include <arm_neon.h>

float32x4_t soft_clip(float32x4_t x);

void mix(float32x4_t *left, float32x4_t *right, const float32x4_t *gain, long n)
{
    float32x4_t ll = gain[0], lr = gain[1], rl = gain[2], rr = gain[3];
    for (long i = 0; i < n; i++) {
        float32x4_t l = left[i], r = right[i];
        left[i] = soft_clip(l * ll + r * lr);
        right[i] = soft_clip(l * rl + r * rr);
    }
}
