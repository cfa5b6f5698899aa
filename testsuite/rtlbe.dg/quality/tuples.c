/* The parts of a tuple are updated where they were loaded, and a table is looked up in place.  */
/* { dg-require-gcc 12 } */
/* { dg-options-from-gcc 14 "-mearly-ra=none" } */
#include <arm_neon.h>

void blend(uint8_t *pixels, uint8x16_t tint, int n)
{
    for (; n > 0; n--, pixels += 48) {
        uint8x16x3_t p = vld3q_u8(pixels);
        p.val[0] = vmlaq_u8(p.val[0], p.val[2], tint);
        p.val[1] = vqaddq_u8(p.val[1], p.val[0]);
        vst3q_u8(pixels, p);
    }
}

void look_up(uint8x16_t *out, const uint8x16_t *in, int n)
{
    for (; n > 0; n--, in += 3) {
        uint8x16x2_t table = {{vmvnq_u8(in[0]), vrev64q_u8(in[1])}};
        *out++ = vqtbl2q_u8(table, in[2]);
    }
}

/* { dg-final { scan-assembler-times {\tmov\tv} 0 } } */
/* { dg-final { scan-assembler-not {\[sp} } } */
