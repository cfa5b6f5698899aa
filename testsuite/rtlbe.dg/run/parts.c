/* A write to part of a value keeps the rest, and a value may be seen in several modes.  */
/* { dg-do run } */
#include "pressure.h"

typedef int ints __attribute__((vector_size(16)));
struct fields {
    unsigned long low : 7, middle : 29, high : 28;
};

OPAQUE struct fields insert(struct fields f, unsigned middle)
{
    PRESSURE;
    trash();
    f.middle = middle;
    STIR;
    f.low++;
    VERIFY;
    return f;
}

OPAQUE ints set_lanes(ints v, int value, int lane)
{
    PRESSURE;
    v[1] = value;
    trash();
    STIR;
    v[lane] += v[3];
    VERIFY;
    return v;
}

OPAQUE double flip_sign(double x, signed char narrow)
{
    union {
        double real;
        unsigned long bits;
        unsigned char bytes[8];
    } u = {x};
    PRESSURE;
    u.bytes[7] ^= 0x80;
    trash();
    STIR;
    VERIFY;
    return u.real + narrow + (u.bits >> 63);
}

int main(void)
{
    struct fields f = insert((struct fields){1, 2, 3}, 77);
    CHECK(f.low == 2 && f.middle == 77 && f.high == 3);
    ints v = set_lanes((ints){1, 2, 3, 4}, 9, 2);
    CHECK(v[0] == 1 && v[1] == 9 && v[2] == 7 && v[3] == 4);
    CHECK(flip_sign(2.5, -3) == -4.5);
}
