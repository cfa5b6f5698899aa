/* Linux names the stack pointer as a global register variable.  A call still leaves it alone.  */
/* { dg-do run } */
#include "pressure.h"

register char *stack_pointer __asm__("sp");

OPAQUE long depth_below(char *above)
{
    return above - stack_pointer;
}

int main(void)
{
    PRESSURE;
    char *before = stack_pointer;
    for (long i = 0; i < one; i++)
        CHECK(depth_below(before) >= 0);
    STIR;
    CHECK(stack_pointer == before);
    VERIFY;
    return 0;
}
