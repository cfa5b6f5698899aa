/* A destructive operation overwrites the operand whose value it goes on to make again.  */
/* { dg-options "-O2 -march=armv8.2-a+sve" } */
#include <arm_sve.h>

svint32_t climb(const int *in, long n, svint32_t k, svint32_t acc, svint32_t top)
{
    svbool_t all = svptrue_b32();
    for (long i = 0; i < n; i++) {
        svint32_t y = svmul_x(all, k, svld1(all, in + i));
        top = svmax_x(all, y, top);
        acc = svmin_x(all, top, svmla_x(all, k, acc, y));
    }
    return acc;
}

/* { dg-final { scan-function-not climb {\tld1w\t[^:]*\tmov(prfx)?\tz[^:]*\tb\.?ne\t} } } */
