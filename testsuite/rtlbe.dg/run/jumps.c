/* Values survive computed gotos, whose edges take no moves, and irreducible loops.  */
/* { dg-do run } */
#include "pressure.h"

OPAQUE long interpret(const unsigned char *code, long a, long b)
{
    static void *const operations[] = {&&stop, &&swap, &&add, &&call};
    PRESSURE;
    long other;
    goto *operations[*code++];
swap:
    other = a;
    a = b;
    b = other;
    goto *operations[*code++];
add:
    STIR;
    a += b;
    goto *operations[*code++];
call:
    trash();
    b *= 2;
    goto *operations[*code++];
stop:
    VERIFY;
    return a * 100 + b;
}

OPAQUE long two_entries(long n)
{
    PRESSURE;
    long sum = 0;
    if (n & 1)
        goto middle;
    while (n > 0) {
        trash();
        sum += n--;
    middle:
        STIR;
        sum += 100 * n--;
    }
    VERIFY;
    return sum;
}

int main(void)
{
    CHECK(interpret((unsigned char[]){2, 1, 3, 2, 2, 1, 0}, 1, 2) == 614);
    CHECK(two_entries(4) == 406 && two_entries(3) == 402);
}
