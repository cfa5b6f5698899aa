/* The offsets of SVE locals are polynomials in the vector length.  */
/* { dg-do run } */
/* { dg-options "-march=armv8.2-a+sve" } */
/* { dg-variants "-O0 -g" "-O2 -g" } */
#include <arm_sve.h>

__attribute__((noipa)) static void fill(svint32_t *vector, int value)
{
    *vector = svdup_s32(value);
}

int main(void)
{
    svint32_t one, two;
    fill(&one, 1);
    fill(&two, 2);
    return svaddv(svptrue_b32(), svadd_x(svptrue_b32(), one, two)) != 3 * svcntw();
}
