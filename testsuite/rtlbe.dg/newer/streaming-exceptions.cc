/* An exception arrives outside streaming mode, and the landing pad goes back into it.  */
/* { dg-do run } */
/* { dg-require-gcc 14 } */
/* { dg-options "-march=armv9-a+sme" } */
#include <arm_sme.h>
#include <sys/auxv.h>

#include "pressure.h"

OPAQUE void fail()
{
    throw 1;
}

OPAQUE void catches(bool streaming) __arm_streaming_compatible
{
    PRESSURE;
    try {
        fail();
    } catch (int) {
        CHECK(__arm_in_streaming_mode() == streaming);
        VERIFY;
        return;
    }
    CHECK(false);
}

__arm_locally_streaming OPAQUE void enters()
{
    catches(true);
    CHECK(one);
}

int main()
{
    if (!(getauxval(AT_HWCAP2) >> 23 & 1))
        return 0;
    catches(false);
    enters();
}
