/* Thunks adjust the object's address and pass every other argument on.  */
/* { dg-do run } */
/* { dg-variants "-O0" "-O2" "-O2 alloc=fast" } */
#include "pressure.h"

struct first {
    virtual ~first() = default;
    long padding[600];
};

struct second {
    virtual second *add(long, double, long double) = 0;
    long double total = 0;
};

struct both : first, virtual second {
    OPAQUE both *add(long a, double b, long double c) override
    {
        trash();
        total += a + b + c;
        return this;
    }
};

OPAQUE second *add_through(second *base)
{
    PRESSURE;
    base = base->add(1, 20, 300);
    VERIFY;
    return base;
}

int main()
{
    both object;
    CHECK(add_through(&object) == &object && object.total == 321);
}
