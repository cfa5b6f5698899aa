/* A nested function finds its parent's variables, and can jump back into it.  */
/* { dg-do run } */
/* { dg-options "-Wl,-z,execstack" } */
#include "pressure.h"

OPAQUE void visit(void (*visitor)(long))
{
    PRESSURE;
    for (long i = 0; i < 10; i++) {
        visitor(i);
        STIR;
    }
    VERIFY;
}

OPAQUE long sum_until(long limit)
{
    __label__ found;
    long sum = 0;
    __attribute__((noinline)) void add(long i)
    {
        trash();
        if ((sum += i) > limit)
            goto found;
    }
    PRESSURE;
    add(1);
    STIR;
    visit(add);
    sum = -sum;
found:
    VERIFY;
    return sum;
}

int main(void)
{
    PRESSURE;
    CHECK(sum_until(8) == 11 && sum_until(0) == 1 && sum_until(100) == -46);
    VERIFY;
}
