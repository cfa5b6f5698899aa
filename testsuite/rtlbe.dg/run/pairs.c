/* 128-bit integers and complex numbers keep both halves, and adjacent accesses may pair up.  */
/* { dg-do run } */
#include "pressure.h"

typedef unsigned __int128 wide;
#define WIDE(high, low) ((wide)(high) << 64 | (low))

OPAQUE wide after_an_odd_argument(int odd, wide a, wide b, wide c, wide on_stack)
{
    PRESSURE;
    wide sum = a + b, swapped = c << 64 | c >> 64;
    trash();
    STIR;
    VERIFY;
    return (sum ^ swapped) * odd - on_stack;
}

OPAQUE wide fibonacci(int n)
{
    PRESSURE;
    wide a = 0, b = 1;
    while (n--) {
        wide next = a + b;
        a = b;
        b = next;
        STIR;
    }
    VERIFY;
    return a;
}

OPAQUE _Complex long double rotate(_Complex long double z, _Complex float by)
{
    _Complex long double product = z * by;
    trash();
    return product + z;
}

struct block {
    long words[9];
};

OPAQUE void copy_blocks(struct block *to, const struct block *from, long far)
{
    PRESSURE;
    struct block local = from[far];
    STIR;
    to[1] = *from;
    to[0] = local;
    VERIFY;
}

int main(void)
{
    CHECK(after_an_odd_argument(3, -1ul, 2, WIDE(4, 8), WIDE(1, 5)) == WIDE(26, 10));
    CHECK(fibonacci(100) == WIDE(19, 3736710778780434371));
    CHECK(rotate(1 + 2.0iL, 1.0if) == -1 + 3.0iL);
    struct block from[2] = {{{1, 2, [8] = 3}}, {{4, 5, [8] = 6}}}, to[2];
    copy_blocks(to, from, 1);
    CHECK(to[0].words[1] == 5 && to[0].words[8] == 6 && to[1].words[0] == 1 && to[1].words[8] == 3);
}
