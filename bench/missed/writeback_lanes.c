/* Flags: -O2 */
/* Vector loads from a marching pointer, with separate additions for writeback. */
#include <stdint.h>
#include <stdio.h>
#include <arm_neon.h>
__attribute__((noipa)) void kernel(uint32_t *o, const uint32_t *w, const uint32_t *x, int n)
{
    uint32x4_t s = vdupq_n_u32(0), t = s;
    do {
        s = vmlaq_u32(s, vld1q_u32(x), vld1q_dup_u32(w));
        x += 4;
        w++;
        t = veorq_u32(t, vaddq_u32(vld1q_u32(x), vld1q_dup_u32(w)));
        x += 4;
        w++;
        s = vsubq_u32(s, vld1q_dup_u32(w));
        w++;
        t = vaddq_u32(t, vld1q_dup_u32(w));
        w++;
    } while (--n);
    vst1q_u32(o, vaddq_u32(s, t));
}
uint32_t w[4000], x[8000], o[4];
int main(void)
{
    for (int i = 0; i < 8000; i++)
        x[i] = i * 77, w[i / 2] = i * 13;
    kernel(o, w, x, 1000);
    printf("%u\n", o[0] ^ o[1] * 3 ^ o[2] * 5 ^ o[3] * 7);
}
