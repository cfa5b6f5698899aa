/* Named, reserved and newly call-saved registers are left to their owners.  */
/* { dg-do run } */
/* { dg-options "-ffixed-x27 -ffixed-d15 -fcall-saved-x15" } */
#include "pressure.h"

register long global __asm__("x28");

OPAQUE void count(void)
{
    PRESSURE;
    global++;
    STIR;
    VERIFY;
}

OPAQUE long system_call(long a, long b)
{
    PRESSURE;
    register long first __asm__("x0") = b;
    register long second __asm__("x1") = a;
    register double third __asm__("d9") = half;
    __asm__ volatile("sub x0, x0, x1; fcvtzs x1, d9, 4; add x0, x0, x1"
                     : "+r"(first), "+r"(second)
                     : "w"(third));
    long result = first;
    STIR;
    VERIFY;
    return result;
}

OPAQUE long busy(void)
{
    PRESSURE;
    register long plain = one;
    count();
    VERIFY;
    return plain + system_call(3, 10);
}

int main(void)
{
    long saved = global, general, vector;
    global = 40;
    __asm__ volatile("mov x27, 77; fmov d15, x27");
    CHECK(busy() == 16 && global == 41);
    __asm__ volatile("mov %0, x27; fmov %1, d15" : "=r"(general), "=r"(vector));
    CHECK(general == 77 && vector == 77);
    global = saved;
    __builtin_exit(0);
}
