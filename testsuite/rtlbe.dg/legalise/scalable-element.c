/* A constant vector whose elements depend on the vector length has no bytes to compare.  */
/* { dg-options "-O3 -march=armv8.2-a+sve" } */
unsigned step, mask;

void fold(void)
{
    for (step = 0; step < 21; step += 3)
        mask &= step > 0;
}
