/* Options that add code at entries and exits leave every value alone.  */
/* { dg-do run } */
/* { dg-variants "-O2 -pg" "-O0 -pg" "-O2 -mbranch-protection=standard" "-O2 -fzero-call-used-regs=all" "-O2 -fpatchable-function-entry=4,2" "-O1 -fsanitize=undefined -fsanitize-undefined-trap-on-error" "-O2 -finstrument-functions" "-O2 -fprofile-arcs" "-O2 -flto" "-O2 -freorder-blocks-and-partition" } */
#include "pressure.h"

OPAQUE __attribute__((cold)) long seldom(long x)
{
    trash();
    return x + 1;
}

OPAQUE long work(long *values, long count, double scale)
{
    if (count == 0)
        return __builtin_return_address(0) != 0;
    PRESSURE;
    long sum = 0;
    for (long i = 0; i < count; i++) {
        sum += values[i] < 0 ? seldom(values[i]) : values[i] * scale;
        STIR;
    }
    VERIFY;
    return seldom(sum);
}

int main(void)
{
    CHECK(work((long[]){2, -5, 8}, 3, 1.5) == 12 && work(0, 0, 0) == 1);
}
