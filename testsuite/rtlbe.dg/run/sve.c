/* Scalable vectors, tuples and predicates are spilled to a scalable frame and passed on.  */
/* { dg-do run } */
/* { dg-options "-march=armv8.2-a+sve" } */
/* { dg-variants "-O0" "-O2" "-O2 alloc=fast -fomit-frame-pointer" "-O1 -fstack-clash-protection" } */
#include "pressure.h"

#include <arm_sve.h>

#define DECLARE(n)                                                                                 \
    svint32_t vector##n = svindex_s32(one * n, 1);                                                 \
    svbool_t mask##n = svwhilelt_b32(0L, one * n % 4 + 1);
#define HOLD(n) __asm__ volatile("" : "+w"(vector##n), "+Upa"(mask##n));
#define COMPARE(n) CHECK(svlastb(mask##n, vector##n) == n + n % 4);

OPAQUE svint32_t sve_convention(svbool_t mask, svint32x3_t three)
{
    trash();
    return svmla_m(mask, svget3(three, 0), svget3(three, 1), svget3(three, 2));
}

OPAQUE void scalable_frame(long size)
{
    int array[size];
    for (int i = 0; i < size; i++)
        array[i] = i;
    PRESSURE;
    EACH(DECLARE);
    svint32x3_t loaded = svld3(svptrue_b32(), array);
    trash();
    EACH(HOLD);
    svint32_t result = sve_convention(mask11, loaded);
    STIR;
    EACH(COMPARE);
    CHECK(svlastb(mask11, result) == 9 + 10 * 11);
    VERIFY;
}

int main(void)
{
    scalable_frame(3 * svcntw());
}
