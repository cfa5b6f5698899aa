/* Each virtual register names the right place: locals, both kinds of stack argument, the dynamic
   area above the outgoing arguments, and the canonical frame address.  */
/* { dg-do run } */
/* { dg-variants "-O0" "-O2 -g" "-O2 -fstack-clash-protection" "-O2 -march=armv8.2-a+sve" } */
#include <stdarg.h>
#include <stdint.h>

#define APART __attribute__((noipa))

APART static long sum(int count, ...)
{
    va_list rest;
    va_start(rest, count);
    long total = 0;
    while (count--)
        total += va_arg(rest, long);
    va_end(rest);
    return total;
}

APART static long dynamic_area_survives_calls(int size)
{
    volatile char bytes[size];
    volatile long *aligned = __builtin_alloca_with_align(size * sizeof(long), 512);
    for (int i = 0; i < size; i++)
        aligned[i] = bytes[i] = i;
    long total = sum(12, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L, 10L, 11L, 12L);
    for (int i = 0; i < size; i++)
        total += bytes[i] + aligned[i];
    return (uintptr_t)aligned % 64 ? -1 : total;
}

APART static char *callers_stack_pointer(void)
{
    return __builtin_dwarf_cfa();
}

int main(void)
{
    char *stack_pointer;
    __asm__ volatile("mov %0, sp" : "=r"(stack_pointer));
    return callers_stack_pointer() != stack_pointer || dynamic_area_survives_calls(10) != 78 + 90;
}
