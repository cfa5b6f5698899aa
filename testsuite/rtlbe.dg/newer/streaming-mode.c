/* A change of streaming mode wipes every vector register, and borrows general ones.  */
/* { dg-do run } */
/* { dg-require-gcc 14 } */
/* { dg-options "-march=armv9-a+sme" } */
#include <arm_neon.h>
#include <arm_sme.h>
#include <sys/auxv.h>

#include "pressure.h"

typedef double eight(double, double, double, double, double, double, double, double);
typedef double streaming_eight(double, double, double, double, double, double, double,
                               double) __arm_streaming;

OPAQUE double plain(double a, double b, double c, double d, double e, double f, double g, double h)
{
    CHECK(!__arm_in_streaming_mode());
    trash();
    return a + b + c + d + e + f + g + h;
}

OPAQUE double streaming(double a, double b, double c, double d, double e, double f, double g,
                        double h) __arm_streaming
{
    return a - b + c - d + e - f + g - h;
}

/* Its callers know which registers it spares.  */
static __attribute__((noinline)) double sparing(double a, double b) __arm_streaming
{
    return a * b;
}

OPAQUE void enters(streaming_eight *callee)
{
    PRESSURE;
    STIR;
    CHECK(callee(8, 7, 6, 5, 4, 3, 2, 1) == 4);
    STIR;
    CHECK(sparing(half, 4 * half) == 1);
    VERIFY;
}

/* The arguments are busy, so the target's address wants one of the borrowed registers.  */
typedef double crowded(long, long, long, long, long, long, long, long, double, double, double,
                       double, double, double, double, double) __arm_streaming;

OPAQUE double sum(long a, long b, long c, long d, long e, long f, long g, long h, double i,
                  double j, double k, double l, double m, double n, double o,
                  double p) __arm_streaming
{
    return a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p;
}

OPAQUE double through_memory(crowded **callee, long x, long y)
{
    long u = x * 3, v = y * 5;
    crowded *target = *callee;
    __asm__ volatile("" : "+r"(target), "+r"(u), "+r"(v)::"x8", "x9", "x18");
    return target(x, y, u, v, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8) + 1;
}

OPAQUE void either(eight *leaves, streaming_eight *enters) __arm_streaming_compatible
{
    PRESSURE;
    CHECK(leaves(1, 2, 3, 4, 5, 6, 7, 8) == 36);
    CHECK(enters(8, 7, 6, 5, 4, 3, 2, 1) == 4);
    VERIFY;
}

__arm_locally_streaming OPAQUE long double within(long double x, long double y, int early)
{
    if (early)
        return y;
    PRESSURE;
    either(plain, streaming);
    VERIFY;
    return x;
}

__arm_locally_streaming OPAQUE double within_either(int x) __arm_streaming_compatible
{
    if (x < 0)
        return plain(x, x, x, x, x, x, x, x);
    return sparing(x, x);
}

__arm_locally_streaming OPAQUE double ends_in_call(double x)
{
    return plain(x, 1, x, 1, x, 1, x, 1);
}

OPAQUE void from_streaming(void) __arm_streaming
{
    CHECK(within_either(3) == 9 && within_either(-1) == -8);
}

/* Advanced SIMD is off here, but its values still pass through.  */
OPAQUE int32x4x3_t hands_on(int32x4x3_t a, int32x4x3_t b, __int128 *wide,
                            long double real) __arm_streaming
{
    union {
        long double real;
        __int128 bits;
    } pun = {real};
    *wide = pun.bits + 1;
    plain(0, 0, 0, 0, 0, 0, 0, 0);
    return one ? b : a;
}

#define DECLARE_VECTOR(n) svint32_t vector##n = svdup_s32(one * n);
#define STIR_VECTOR(n)                                                                             \
    __asm__ volatile("" : "+w"(vector##n));                                                        \
    vector##n = svadd_m(odd, vector##n, 1);
#define VERIFY_VECTOR(n) CHECK(svaddv(odd, vector##n) == (n + 3) * (long)svcntp_b32(odd, odd));

OPAQUE void scalable(void) __arm_streaming
{
    svbool_t odd = svdupq_b32(0, 1, 0, 1);
    EACH(DECLARE_VECTOR)
    EIGHT(DECLARE_VECTOR, 5)
    for (long i = 0; i < 3 * one; i++) {
        EACH(STIR_VECTOR)
        EIGHT(STIR_VECTOR, 5)
        streaming(0, 0, 0, 0, 0, 0, 0, 0);
    }
    EACH(VERIFY_VECTOR)
    EIGHT(VERIFY_VECTOR, 5)
}

__arm_new("za") __arm_locally_streaming OPAQUE void own_matrix(void)
{
    svwrite_hor_za32_s32_m(0, 1, svptrue_b32(), svdup_s32(-1));
}

/* The callee takes ZA, so this function's is saved lazily, and restored.  */
__arm_new("za") __arm_locally_streaming OPAQUE void keeps_matrix(int row)
{
    PRESSURE;
    svwrite_hor_za32_s32_m(0, row, svptrue_b32(), svdup_s32(7));
    own_matrix();
    CHECK(svmaxv(svptrue_b32(), svread_hor_za32_s32_m(svdup_s32(0), svptrue_b32(), 0, row)) == 7);
    VERIFY;
}

__attribute__((target("arch=armv8-a"))) static int has_sme(void)
{
    return getauxval(AT_HWCAP2) >> 23 & 1;
}

int main(void)
{
    if (!has_sme())
        return 0;
    crowded *callee = sum;
    enters(streaming);
    CHECK(through_memory(&callee, 1, 2) == 53);
    either(plain, streaming);
    CHECK(within(1.5L, 2.5L, 0) == 1.5L && within(1.5L, 2.5L, 1) == 2.5L);
    CHECK(within_either(3) == 9 && within_either(-1) == -8);
    CHECK(ends_in_call(2) == 12);
    from_streaming();
    __int128 wide;
    int32x4x3_t first = {}, second = {{vdupq_n_s32(1), vdupq_n_s32(2), vdupq_n_s32(3)}};
    CHECK(vaddvq_s32(hands_on(first, second, &wide, 2).val[2]) == 12);
    CHECK(wide == ((__int128)1 << 126) + 1);
    scalable();
    keeps_matrix(1);
    return 0;
}
