/* Arguments arrive in registers and on the stack, named or not, and can be passed on.  */
/* { dg-do run } */
#include "pressure.h"

#include <stdarg.h>

struct floats {
    float x, y, z;
};

OPAQUE long double sum(const char *kinds, ...)
{
    PRESSURE;
    va_list list;
    long double total = 0;
    va_start(list, kinds);
    for (; *kinds; kinds++) {
        trash();
        STIR;
        total += *kinds == 'i'   ? va_arg(list, int)
                 : *kinds == 'w' ? va_arg(list, __int128) >> 64
                 : *kinds == 'd' ? va_arg(list, double)
                 : *kinds == 'f' ? va_arg(list, struct floats).z
                                 : va_arg(list, long double);
    }
    va_end(list);
    VERIFY;
    return total;
}

OPAQUE long weigh(long a, long b, long c, long d, long e, long f, long g, long h, long i, char j)
{
    trash();
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j;
}

/* A sibling call overwrites the stack arguments that it still has to read.  */
OPAQUE long reverse(long a, long b, long c, long d, long e, long f, long g, long h, long i, char j)
{
    PRESSURE;
    STIR;
    VERIFY;
    return weigh(j, i, h, g, f, e, d, c, b, a);
}

OPAQUE double scale(long by, double x)
{
    return by * x;
}

OPAQUE double forward(long by, double x)
{
    void *arguments = __builtin_apply_args();
    trash();
    __builtin_return(__builtin_apply((void (*)())scale, arguments, 32));
}

int main(void)
{
    struct floats three = {1, 2, 3};
    __int128 big = (__int128)5 << 64;
    CHECK(sum("iwdflwwiwfdlf", 1, big, 0.5, three, 7.0L, big, big, 2, big, three, 0.25, 9.0L,
              three) == 48.75);
    CHECK(reverse(1, 2, 3, 4, 5, 6, 7, 8, 9, 10) == 220);
    CHECK(forward(3, 1.5) == 4.5);
}
