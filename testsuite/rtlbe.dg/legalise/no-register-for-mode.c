/* No register holds 32 bytes without Advanced SIMD, and no instruction copies 2 between them.  */
/* { dg-options "-O2 -march=armv8-a+nosimd -ffixed-v8" } */
/* { dg-require-gcc 12 12 } */
typedef int wide __attribute__((vector_size(32)));

void half_word(short value)
{
    register short x __asm__("v8") = value;
    __asm__ volatile("" : : "w"(x));
}

void too_wide(wide *p)
{
    wide a = *p;
    __asm__("" : "+w"(a)); /* { dg-error "impossible constraint" } */
    *p = a;
}
