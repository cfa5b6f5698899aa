/* Outgoing arguments beyond the reach of a store's offset get their address computed first.  */
/* { dg-do run } */
/* { dg-options "dump=vregs" } */
/* { dg-variants "-O0" "-O2" } */
#include <stdarg.h>

#define TIMES4(x) x, x, x, x
#define TIMES64(x) TIMES4(TIMES4(TIMES4(x)))

__attribute__((noipa)) static __int128 sum(int count, ...)
{
    va_list rest;
    va_start(rest, count);
    __int128 total = 0;
    while (count--)
        total += va_arg(rest, __int128);
    va_end(rest);
    return total;
}

int main(int argc, char **argv)
{
    __int128 big = (__int128)argc << 70;
    volatile char dynamic[argc];
    dynamic[0] = 1;
    return sum(65, TIMES64(big), big + 1) != 65 * big + dynamic[0];
}

/* { dg-final { scan-file c.*.rtlbe_vregs "why +the offset does not fit" } } */
/* { dg-final { scan-file c.*.rtlbe_vregs "dynamic stack area += sp\\+0x3e0" } } */
