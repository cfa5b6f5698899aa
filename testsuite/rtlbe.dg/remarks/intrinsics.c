/* The optimisers hand a variable's value to a temporary, and -g still knows whose it is.
   { dg-options "-O2 -g" } */
#include <arm_neon.h>

#ifdef REMEDY
#define pause() asm volatile("" : : : "memory")
#else
void pause(void);
#endif

void scale(float *p)
{
    struct {
        float32x4_t low, high;
    } gain = {vld1q_f32(p), vld1q_f32(p + 8)}; /* @made */
    pause();
    vst1q_f32(p, vmulq_f32(gain.low, gain.high));
}

/* { dg-final { scan-remarks {@made: 'gain.low' is spilled here: .*} {@made: 'gain.high' is spilled here: .*} } }
   { dg-final { remedy-has-no-remark } } */
