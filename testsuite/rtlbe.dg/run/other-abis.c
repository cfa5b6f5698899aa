/* Code for targets that cannot run here still passes the checker and the assembler.  */
/* { dg-variants "-O0 -mbig-endian" "-O2 -mbig-endian" "-O0 -mabi=ilp32" "-O2 -mabi=ilp32" "-O2 -fsanitize=address" } */
#include "pressure.h"

typedef short shorts __attribute__((vector_size(16)));

__int128 mixed(__int128 *wide, shorts v, char narrow, int size, ...)
{
    char array[size];
    PRESSURE;
    __int128 value = wide[size];
    __asm__ volatile("" : : "r"(array) : "memory");
    trash();
    STIR;
    VERIFY;
    return value * v[3] + (int)value + narrow + array[1];
}

/* { dg-final { scan-function mixed {\tbl\ttrash} } } */
/* { dg-options-from-gcc 15 "-Wno-deprecated" } */
