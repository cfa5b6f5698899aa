/* SME2 wants its tuples at multiples of their size, or strided.  The assembler refuses any other.  */
/* { dg-require-gcc 14 } */
/* { dg-options "-march=armv9-a+sme2" } */
/* { dg-variants "-O0" "-O1" "-O2" "-O2 alloc=fast" "-O2 -mearly-ra=none" "-O3 -g" } */
#include <arm_sme.h>

void call(void) __arm_streaming __arm_inout("za");

/* These arrive in z1 to z4, z5 and z6, and p1.  */
svint32x4_t misplaced(svint32_t z0, svint32x4_t four, svint32x2_t two, svbool_t p0, svcount_t count,
                      int32_t *out) __arm_streaming
{
    svst1(count, out, svmax(two, z0));
    return svmin(four, svget2(two, 1));
}

svbool_t predicates(svbool_t p0, long from, long to) __arm_streaming
{
    svboolx2_t both = svwhilelt_b32_x2(from, to);
    return sveor_z(p0, svget2(both, 0), svget2(both, 1));
}

void across_calls(const float *in, float *out, unsigned slice, int n) __arm_streaming
    __arm_inout("za")
{
    svcount_t all = svptrue_c32();
    svfloat32x4_t kept = svld1_x4(all, in);
    for (int i = 0; i < n; i++) {
        svfloat32x4_t next = svld1_vnum_x4(all, in, i);
        svmla_za32_vg1x4(slice + i, kept, next);
        call();
        kept = svmax(next, svread_za32_f32_vg1x4(slice));
    }
    svst1(all, out, kept);
}

/* GCC's early allocator makes these loads strided.  */
void transposed(const float *in, svfloat32_t by) __arm_streaming __arm_inout("za")
{
    svcount_t all = svptrue_c32();
    svfloat32x2_t a = svld1_vnum_x2(all, in, 0), b = svld1_vnum_x2(all, in, 2);
    svmla_za32_vg1x2(0, svcreate2(svget2(a, 0), svget2(b, 0)), by);
    svmla_lane_za32_vg1x2(1, svcreate2(svget2(a, 1), svget2(b, 1)), by, 1);
}

__arm_new("zt0") void table(const void *from, svuint8_t index, uint8_t *out) __arm_streaming
{
    extern void other(void) __arm_streaming;
    svldr_zt(0, from);
    other();
    svst1(svptrue_c8(), out, svluti2_lane_zt_u8_x4(0, index, 0));
}
