/* The outputs of an asm goto, and the values around it, arrive along each of its edges.  */
/* { dg-do run } */
#include "pressure.h"

OPAQUE long three_ways(long x)
{
    PRESSURE;
    long out, kept = x;
    __asm__ goto("add %0, %2, 10; add %1, %1, 20; cbz %2, %l[zero]; tbnz %2, 0, %l[odd]"
                 : "=&r"(out), "+&r"(kept)
                 : "r"(x)
                 :
                 : zero, odd);
    STIR;
    out += 100;
odd:
    trash();
    out += 1000;
zero:
    VERIFY;
    return out * 100 + kept;
}

OPAQUE long loops_back(long count)
{
    PRESSURE;
again:
    STIR;
    __asm__ goto("subs %0, %0, 1; b.ne %l[again]" : "+r"(count) : : "cc" : again);
    VERIFY;
    return stirs + count;
}

int main(void)
{
    CHECK(three_ways(0) == 1020 && three_ways(1) == 101121 && three_ways(2) == 111222);
    CHECK(loops_back(5) == 5);
}
