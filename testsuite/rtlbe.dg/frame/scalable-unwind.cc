/* An exception restores the registers that a frame with SVE's vectors has saved, wherever the
   stack pointer has moved since.  */
/* { dg-do run } */
/* { dg-options "-march=armv8.2-a+sve" } */
/* { dg-variants "-O0" "-O2" "-Os" "-O2 -fomit-frame-pointer" "-O2 -fno-shrink-wrap-separate" "-O2 -fstack-clash-protection" "-O2 -msve-vector-bits=512" "-O0 -msve-vector-bits=512" "-O2 final=off" "-O2 -fno-dwarf2-cfi-asm" } */

struct large {
    long words[600];
};

#define OPAQUE __attribute__((noipa))

OPAQUE void fail(long, ...)
{
    throw 1;
}

static inline __attribute__((always_inline)) void spoil()
{
    asm volatile("movi d8, 0; movi d11, 0; movi d15, 0; mov x19, 0"
                 :
                 :
                 : "d8", "d11", "d15", "x19");
}

OPAQUE void plain(__SVBool_t, long n)
{
    spoil();
    fail(n);
}

OPAQUE void stack_arguments(__SVBool_t, long n)
{
    spoil();
    fail(n, n, n, n, n, n, n, n, n, n);
}

OPAQUE void dynamic_array(__SVBool_t, long n)
{
    spoil();
    fail(n, __builtin_alloca(n));
}

OPAQUE void large_frame(__SVBool_t, long n)
{
    large local;
    spoil();
    fail(n, n, n, n, n, n, n, n, n, &local);
}

/* This one has the standard convention.  */
OPAQUE void scalable_local(long n)
{
    __SVInt64_t local;
    spoil();
    fail(n, n, n, n, n, n, n, n, n, &local);
}

OPAQUE void through_scalable_local(__SVBool_t, long n)
{
    scalable_local(n);
}

OPAQUE bool survives(void (*function)(__SVBool_t, long))
{
    register double a asm("d8") = 1.5, b asm("d11") = 2.5, c asm("d15") = 3.5;
    register long d asm("x19") = 45;
    __SVBool_t any;
    asm volatile("ptrue %0.b" : "=Upa"(any), "+w"(a), "+w"(b), "+w"(c), "+r"(d));
    try {
        function(any, 100);
    } catch (int) {
        asm volatile("" : "+w"(a), "+w"(b), "+w"(c), "+r"(d));
        return a == 1.5 && b == 2.5 && c == 3.5 && d == 45;
    }
    return false;
}

int main()
{
    return !survives(plain) | !survives(stack_arguments) << 1 | !survives(dynamic_array) << 2 |
           !survives(large_frame) << 3 | !survives(through_scalable_local) << 4;
}
