/* Spill slots and locals are reachable in frames that are dynamic, over-aligned or huge.  */
/* { dg-do run } */
/* { dg-variants "-O0" "-O2" "-O2 alloc=fast -fomit-frame-pointer" "-O1 -fomit-frame-pointer -fstack-clash-protection" "-Os -fstack-protector-strong" } */
#include "pressure.h"

OPAQUE void fill(char *bytes, long size, long a, long b, long c, long d, long e, long f, long mark)
{
    __builtin_memset(bytes, mark, size);
    trash();
}

#define FILL(bytes, size, mark) fill(bytes, size, 0, 0, 0, 0, 0, 0, mark)

OPAQUE void dynamic(long size)
{
    PRESSURE;
    char *first = __builtin_alloca(size);
    FILL(first, size, 1);
    for (int i = 1; i < 4; i++) {
        char array[size * i];
        FILL(array, size * i, i);
        STIR;
        CHECK(array[0] == i && array[size * i - 1] == i);
    }
    VERIFY;
    CHECK(first[0] == 1 && first[size - 1] == 1);
}

OPAQUE void over_aligned(void)
{
    _Alignas(256) char bytes[300];
    PRESSURE;
    char *volatile address = bytes;
    FILL(bytes, sizeof bytes, 2);
    STIR;
    VERIFY;
    CHECK((long)address % 256 == 0 && bytes[299] == 2);
}

/* The sizes pass the reach of a pair's offset, of a scaled one, and of one addition.  */
#define LARGE(name, size)                                                                          \
    OPAQUE void name(long a, long b, long c, long d, long e, long f, long g, long h, long last)    \
    {                                                                                              \
        char low[size], high[size];                                                                \
        volatile __int128 pair = last;                                                             \
        PRESSURE;                                                                                  \
        FILL(low, size, 3);                                                                        \
        FILL(high, size, 4);                                                                       \
        STIR;                                                                                      \
        CHECK(low[size - 1] == 3 && high[a] == 4 && pair == 9 && last == 9);                       \
        VERIFY;                                                                                    \
    }

LARGE(past_pairs, 500)
LARGE(past_scaled_offsets, 33001)
LARGE(megabytes, 3000001)

int main(void)
{
    dynamic(100);
    over_aligned();
    past_pairs(1, 2, 3, 4, 5, 6, 7, 8, 9);
    past_scaled_offsets(1, 2, 3, 4, 5, 6, 7, 8, 9);
    megabytes(1, 2, 3, 4, 5, 6, 7, 8, 9);
}
