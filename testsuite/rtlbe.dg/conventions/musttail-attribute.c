/* The pragma and GCC's own attribute mix in one function, and inline into each other.  */
/* { dg-do run } */
/* { dg-require-gcc 15 } */
/* { dg-options "conventions" } */
/* { dg-variants "-O0" "-Og" "-O2" } */
#include "inputs/depth.h"

static long (*volatile next)(long);

INLINE long with_pragma(long n)
{
    STAY_SHALLOW;
    TAIL return next(n - 1);
}

INLINE long with_attribute(long n)
{
    STAY_SHALLOW;
    __attribute__((musttail)) return next(n - 1);
}

static APART long only_attribute(long n)
{
    __attribute__((musttail)) return with_pragma(n);
}

static long both(long n)
{
    STAY_SHALLOW;
    if (!n)
        return 3;
    if (n % 2)
        __attribute__((musttail)) return only_attribute(n);
    TAIL return with_attribute(n);
}

int main(void)
{
    CHECK((next = both)(DEEP) == 3);
}
