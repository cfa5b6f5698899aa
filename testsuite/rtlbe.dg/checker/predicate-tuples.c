/* The members of a tuple of predicates are told apart, however short the vectors are.  */
/* { dg-require-gcc 14 } */
/* { dg-options "-march=armv9-a+sme2" } */
/* { dg-variants "-O0" "-O2" "-O0 -msve-vector-bits=128" "-O2 -msve-vector-bits=128" "-O2 -msve-vector-bits=256 alloc=fast" "-O2 -msve-vector-bits=256 -mbig-endian" "-O2 -msve-vector-bits=512" } */
#pragma GCC aarch64 "arm_sve.h"

void call(void) __arm_streaming;
void take(svbool_t, svboolx2_t) __arm_streaming;

svbool_t members(svbool_t p0, long from, long to) __arm_streaming
{
    svboolx2_t both = svwhilelt_b32_x2(from, to);
    return sveor_z(p0, svget2(both, 0), svget2(both, 1));
}

/* No pseudo need hold the whole of this one.  */
svboolx2_t exchanged(svboolx2_t both) __arm_streaming
{
    return svcreate2(svget2(both, 1), svget2(both, 0));
}

svboolx2_t spilled(svboolx2_t both, svbool_t other, int n) __arm_streaming
{
    while (n--) {
        call();
        take(other, both);
        both = svset2(both, 1, svnot_z(other, svget2(both, 0)));
    }
    return both;
}

void in_memory(svboolx2_t *to, const svboolx2_t *from) __arm_streaming
{
    svboolx2_t both = *from;
    call();
    both = svset2(both, 0, svptrue_b16());
    *to = both;
}
