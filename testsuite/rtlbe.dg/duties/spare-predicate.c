/* Big-endian vectors are saved under a predicate that holds no argument and no result.  */
/* { dg-options "-mbig-endian -march=armv8.2-a+sve -ffreestanding" } */
/* { dg-variants "-O0" "-O2" } */
#include <arm_sve.h>

void wait(void);

svbool_t keeps(svbool_t a, svbool_t b)
{
    wait();
    return svand_z(a, a, b);
}

/* { dg-final { scan-assembler {\tst1d\tz8\.d, p2,} } } */
