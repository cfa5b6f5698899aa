/* Addresses of globals and thread-local variables, and constants, in each code model.  */
/* { dg-do run } */
/* { dg-variants "-O0 -fPIC" "-O2 -fPIC" "-O2 -fpic -ftls-model=initial-exec alloc=fast" "-O2 -mcmodel=tiny" "-O2 -mcmodel=large -fno-pie -no-pie" "-Og -mstrict-align" } */
#include "pressure.h"

long table[4] = {1, 2, 3, 4};
__thread long shared = 50;
static __thread long private[2] = {600, 700};
extern long absent __attribute__((weak));

OPAQUE long double touch(long *a, long *b, long double x)
{
    ++*a;
    ++*b;
    trash();
    return x * 0.1L;
}

int main(void)
{
    PRESSURE;
    long double sum = 0;
    for (int i = 0; i < 3 * one; i++) {
        sum += touch(&shared, &table[2], 10) + 1e300 * half;
        STIR;
        private[i & 1] += table[i] + 0x123456789abcdef;
    }
    VERIFY;
    CHECK(shared == 53 && table[2] == 6 && private[1] == 702 + 0x123456789abcdef);
    CHECK(sum > 1.49e300 && sum < 1.51e300 && !&absent);
}
