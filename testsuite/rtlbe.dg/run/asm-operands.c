/* An asm gets the ties, early clobbers, memory operands and register counts it asks for.  */
/* { dg-do run } */
#include "pressure.h"

OPAQUE long tied_input_lives_on(long x)
{
    PRESSURE;
    long doubled;
    __asm__("add %0, %0, %0" : "=r"(doubled) : "0"(x));
    STIR;
    VERIFY;
    return doubled * 100 + x;
}

OPAQUE long early_clobber(long a, long b)
{
    PRESSURE;
    long first, second = a;
    __asm__("mov %0, 7; add %1, %1, 1; add %0, %0, %2; add %0, %0, %3; add %1, %1, %2"
            : "=&r"(first), "+&r"(second)
            : "r"(a), "r"(b));
    VERIFY;
    return first * 100 + second;
}

OPAQUE long crossed_ties(long a, long b)
{
    __asm__("add %0, %0, 1" : "=r"(a), "=r"(b) : "1"(a), "0"(b));
    return a * 100 + b;
}

OPAQUE long memory_and_other_files(long x, double y, long *far)
{
    PRESSURE;
    long result;
    __asm__("ldr %0, %1; fmov x9, %d2; add %0, %0, x9; add %0, %0, %3, lsr 62; ldar x9, %4;"
            "add %0, %0, x9; ldr x9, %5; add %0, %0, x9"
            : "=&r"(result)
            : "m"(x), "w"(x), "r"(y), "Q"(far[5000]), "m"((long){0x123456789})
            : "x9");
    VERIFY;
    return result;
}

OPAQUE long alternatives(long a, long b)
{
    long result;
    __asm__("add %0, %1, %2" : "=r,r"(result) : "%r,r"(a), "I,r"(b));
    __asm__("add %0, %1, %2" : "=r,r"(result) : "r,r"(result), "I,r"(5));
    return result;
}

OPAQUE void most_registers_at_once(void)
{
    PRESSURE;
#define INPUT(n) , "r"(integer##n)
    long sum;
    __asm__("add %0, %1, %2; add %0, %0, %13; add %0, %0, %25"
            : "=&r"(sum)
            : "r"(0L)EIGHT(INPUT, 1) EIGHT(INPUT, 2) EIGHT(INPUT, 3));
    CHECK(sum == 10 + 23 + 37);
    __asm__ volatile("mov x19, -1; mov x28, -1; mov x30, -1; mov x0, -1; movi d8, 0; movi d31, 0"
                     :
                     :
                     : "x0", "x19", "x28", "x30", "v8", "v31", "cc");
    VERIFY;
}

OPAQUE int flag_output(long a, long b)
{
    int less;
    __asm__("cmp %1, %2" : "=@cclt"(less) : "r"(a), "r"(b));
    trash();
    return less;
}

int main(void)
{
    static long far[5001] = {[5000] = 1000};
    CHECK(tied_input_lives_on(3) == 603);
    CHECK(early_clobber(2, 30) == 3905);
    CHECK(crossed_ties(1, 5) == 601);
    CHECK(memory_and_other_files(20, 2.0, far) == 20 + 20 + 1 + 1000 + 0x123456789);
    CHECK(alternatives(1, 1 << 20 | 1) == (1 << 20) + 7);
    most_registers_at_once();
    CHECK(flag_output(1, 2) && !flag_output(2, 1));
}
