/* The register that holds the formats of 8-bit floats is an operand of a move, but no bank's.  */
/* { dg-require-gcc 15 } */
/* { dg-options "-march=armv9-a+fp8" } */
/* { dg-variants "-O0" "-O2" } */
#include <arm_neon.h>

float16x8_t widen(mfloat8x8_t x, fpm_t mode)
{
    return vcvt1_f16_mf8_fpm(x, mode);
}

mfloat8_t second(mfloat8_t a, mfloat8_t b, void (*call)(mfloat8_t))
{
    call(a);
    return b;
}

/* { dg-final { scan-function widen {\tmsr\tfpmr, x} } } */
