/* Values reach handlers and clean-ups, from calls and from trapping instructions.  */
/* { dg-do run } */
/* { dg-options "-fnon-call-exceptions" } */
#include "pressure.h"

#include <signal.h>

typedef long longs __attribute__((vector_size(16)));

static long cleaned;

struct guard {
    long weight;
    ~guard()
    {
        cleaned += weight;
    }
};

OPAQUE long throw_if(long condition)
{
    PRESSURE;
    trash();
    if (condition)
        throw condition;
    VERIFY;
    return 7;
}

OPAQUE long catch_in_a_loop(long rounds, longs whole)
{
    PRESSURE;
    long sum = 0;
    for (long i = 0; i < rounds; i++)
        try {
            guard g = {i};
            sum += throw_if(i & 1);
            STIR;
            whole += throw_if(i & 2);
        } catch (long thrown) {
            sum += 100 * thrown + whole[1];
        }
    VERIFY;
    return sum;
}

OPAQUE long read_or(long *address, long fallback)
{
    PRESSURE;
    try {
        STIR;
        fallback += *address;
    } catch (int) {
        fallback = -fallback;
    }
    VERIFY;
    return fallback;
}

int main()
{
    PRESSURE;
    CHECK(catch_in_a_loop(4, longs{0, 1000}) == 14 + 400 + 3 * 1007 && cleaned == 6);
    signal(SIGSEGV, [](int) { throw 1; });
    CHECK(read_or(&cleaned, 1) == 7 && read_or(nullptr, 2) == -2);
    VERIFY;
}
