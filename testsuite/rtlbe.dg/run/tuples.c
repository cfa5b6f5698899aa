/* Advanced SIMD tuples stay in consecutive registers, and a lane's register in its class.  */
/* { dg-do run } */
/* { dg-variants "-O0" "-O2" "-O2 alloc=fast" } */
#include "pressure.h"

#include <arm_neon.h>

OPAQUE void rotate_channels(uint8_t *pixels, int groups)
{
    PRESSURE;
    for (int i = 0; i < groups; i++, pixels += 64) {
        uint8x16x4_t in = vld4q_u8(pixels);
        STIR;
        if (i & 1)
            trash();
        uint8x16x4_t out = {{in.val[1], in.val[2], in.val[3], in.val[0]}};
        vst4q_u8(pixels, out);
    }
    VERIFY;
}

OPAQUE uint8x16_t overlapping_tables(const uint8_t *bytes, uint8x16_t index)
{
    uint8x16_t a = vld1q_u8(bytes), b = vld1q_u8(bytes + 16), c = vld1q_u8(bytes + 32);
    PRESSURE;
    uint8x16_t first = vqtbl3q_u8((uint8x16x3_t){{c, b, a}}, index);
    STIR;
    uint8x16_t second = vqtbx2q_u8(first, (uint8x16x2_t){{b, b}}, index);
    VERIFY;
    return vaddq_u8(first, second);
}

OPAQUE int16x4x3_t load_one_lane(int16x4x3_t rest, const int16_t *from)
{
    PRESSURE;
    trash();
    rest = vld3_lane_s16(from, rest, 2);
    STIR;
    VERIFY;
    return rest;
}

/* The multiplier of a 16-bit lane must be in v0 to v15.  */
OPAQUE int16x8_t multiply_by_lane(int16x8_t x)
{
    register int16x8_t high __asm__("v30") = x;
    __asm__("" : "+w"(high));
    int16x8_t by = high;
    PRESSURE;
    x = vmulq_laneq_s16(x, by, 5);
    STIR;
    VERIFY;
    return vcombine_s16(vget_high_s16(x), vget_low_s16(by));
}

int main(void)
{
    uint8_t bytes[192];
    for (int i = 0; i < 192; i++)
        bytes[i] = i;
    uint8x16_t found = overlapping_tables(bytes, (uint8x16_t){1, 17, 33, 99});
    CHECK(found[0] == 33 + 17 && found[1] == 17 + 17 && found[2] == 1 + 1 && found[3] == 0);
    rotate_channels(bytes, 3);
    for (int i = 0; i < 192; i++)
        CHECK(bytes[i] == (i & ~3) + (i + 1) % 4);
    int16x4x3_t t = {{{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}}};
    t = load_one_lane(t, (int16_t[]){-1, -2, -3});
    CHECK(t.val[0][1] == 2 && t.val[0][2] == -1 && t.val[2][2] == -3 && t.val[2][3] == 12);
    int16x8_t product = multiply_by_lane((int16x8_t){1, 2, 3, 4, 5, 6, 7, 8});
    CHECK(product[0] == 30 && product[3] == 48 && product[4] == 1 && product[7] == 4);
}
