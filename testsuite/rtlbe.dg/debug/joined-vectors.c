/* The bind of a vector that is made of two shorter ones has too many pieces.  */
#include <arm_neon.h>

float32x2_t joins(float32x2_t low, float32x2_t high)
{
    float32x4_t both = vcombine_f32(low, high);
    float32x2_t first = vget_low_f32(both);
    return first * high;
}

/* { dg-options "-O2 -g" } */
