/* early_ra gives these values hard registers, and ties some results to their second operands.  */
/* { dg-require-gcc 14 } */
/* { dg-options "-O2 -march=armv8.2-a+sve" } */
#include <arm_sve.h>

svint32_t widest(const int *in, long n, svint32_t k, svint32_t top)
{
    svbool_t all = svptrue_b32();
    for (long i = 0; i < n; i++)
        top = svmax_x(all, svmul_x(all, k, svld1(all, in + i)), top);
    return top;
}

/* { dg-final { scan-function-not widest {\tmovprfx\t} } } */
