/* An instruction that writes the result's register may still be tied to one of its inputs.  */
#include <arm_sve.h>

svint8x3_t three(void);

svint8_t multiply_add(void)
{
    svint8x3_t all = three();
    return svmad_x(svptrue_b8(), svget3(all, 0), svget3(all, 1), svget3(all, 2));
}

/* { dg-options "-O2 -march=armv8.2-a+sve" } */
/* { dg-final { scan-function-not multiply_add {\tmov(prfx)?\tz} } } */
