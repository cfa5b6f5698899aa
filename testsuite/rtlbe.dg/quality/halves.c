/* A half is made in the register where the whole will be.  */
/* { dg-require-gcc 12 } */
#include <arm_neon.h>

void narrow(uint8_t *out, const uint16x8_t *in, int n)
{
    for (; n > 0; n--, in += 3, out += 32) {
        uint8x16_t joined = vcombine_u8(vqmovn_u16(in[0]), vqmovn_u16(in[1]));
        uint8x16x2_t both = {{joined, vreinterpretq_u8_u16(in[2])}};
        vst2q_u8(out, both);
    }
}

/* { dg-final { scan-assembler-times {\t(mov|dup|fmov)\t[vd]\d+(\.16b|\.8b)?, [vd]} 0 } } */
