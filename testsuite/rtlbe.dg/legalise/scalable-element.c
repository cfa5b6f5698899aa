/* A constant vector whose elements depend on the vector length has no bytes to compare.  */
/* { dg-options "-O3 -march=armv8.2-a+sve" } */
#include <arm_sve.h>

svint32_t add_length(svint32_t x)
{
    return svadd_x(svptrue_b32(), x, (int)svcntw());
}

void count_up(int *to, int n)
{
    for (int i = 0; i < n; i++)
        to[i] = i;
}
