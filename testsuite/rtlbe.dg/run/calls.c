/* Each calling convention's preserved registers, and no others, carry values over a call.  */
/* { dg-do run } */
#include "pressure.h"

typedef long longs __attribute__((vector_size(16)));

#define DECLARE(n) longs vector##n = {one * n, one + n};
#define COMPARE(n) CHECK(vector##n[0] == n && vector##n[1] == n + 1);
#define HOLD(n) __asm__ volatile("" : "+w"(vector##n));

/* It must save all of v8 to v23 for its caller, since its own callee does not.  */
OPAQUE __attribute__((aarch64_vector_pcs)) void vector_convention(void)
{
    trash();
}

static __attribute__((noinline)) long known_leaf(long x)
{
    __asm__ volatile("mov x9, -1; movi v20.2d, 0" : : : "x9", "v20");
    return x + 1;
}

OPAQUE void whole_vectors(void)
{
    EACH(DECLARE);
    EACH(HOLD);
    trash();
    EACH(HOLD);
    vector_convention();
    EACH(HOLD);
    CHECK(known_leaf(one) == 2);
    EACH(COMPARE);
}

OPAQUE __attribute__((target("general-regs-only"))) long integers_only(long x)
{
#define DECLARE_INTEGER(n) long integer##n = one * n;
#define ADD(n) x += integer##n;
    EACH(DECLARE_INTEGER);
    trash();
    EACH(ADD);
    return x;
}

OPAQUE __attribute__((optimize("O0"))) long unoptimised(long x)
{
    return known_leaf(x) * x;
}

int main(void)
{
    PRESSURE;
    CHECK(known_leaf(1) == 2);
    STIR;
    whole_vectors();
    CHECK(integers_only(1) == 913 && unoptimised(3) == 12);
    VERIFY;
}
