/* An asm leaves every second register alone, which is room for two vectors but not for a pair.
   Remarks stand at the user's line, and not in the header.  */
/* { dg-require-gcc 12 } */
#include <arm_neon.h>

#define FIVE(p) p "0", p "2", p "4", p "6", p "8"

void keep(float *p)
{
#ifdef REMEDY
    float32x4x2_t pair = {{vld1q_f32(p), vld1q_f32(p + 8)}};
#else
    float32x4x2_t pair = vld2q_f32(p); /* @made */
#endif
    asm volatile("" : : : "memory", FIVE("v"), FIVE("v1"), FIVE("v2"), "v30");
#ifdef REMEDY
    vst1q_f32(p, vaddq_f32(pair.val[0], pair.val[1]));
#else
    vst2q_f32(p, pair);                /* @used */
#endif
}

/* { dg-final { scan-remarks {\d+: .* is (spilled|copied) here: the instruction at line (@made|@used) takes 2 consecutive registers, and no such run is free} } }
   { dg-final { remedy-has-no-remark } } */
