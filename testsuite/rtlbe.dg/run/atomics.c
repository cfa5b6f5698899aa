/* Exclusive loops get distinct registers, and compare-and-swap pairs an even one.  */
/* { dg-do run } */
/* { dg-variants "-O0 -mno-outline-atomics" "-O2" "-O2 -mno-outline-atomics" "-O2 -march=armv8.1-a" "-O1 alloc=fast -march=armv8.1-a" } */
#include "pressure.h"

static long word = 5;
static unsigned char byte = 250;
static __int128 pair = (__int128)1 << 64 | 2;

int main(void)
{
    PRESSURE;
    long old = __atomic_fetch_add(&word, integer10, __ATOMIC_SEQ_CST), expected = 0;
    unsigned char wrapped = __atomic_add_fetch(&byte, integer11, __ATOMIC_ACQUIRE);
    STIR;
    CHECK(!__atomic_compare_exchange_n(&word, &expected, 1, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
    CHECK(
        __atomic_compare_exchange_n(&word, &expected, old, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
    __int128 seen = __sync_val_compare_and_swap(&pair, (__int128)1 << 64 | 2, (__int128)old << 70);
    CHECK(__atomic_nand_fetch(&word, old, __ATOMIC_RELAXED) == ~5);
    CHECK(__atomic_exchange_n(&word, old, __ATOMIC_RELEASE) == ~5);
    VERIFY;
    CHECK(old == 5 && wrapped == 5 && expected == 15 && word == 5);
    CHECK(seen == ((__int128)1 << 64 | 2) && pair == (__int128)5 << 70);
}
