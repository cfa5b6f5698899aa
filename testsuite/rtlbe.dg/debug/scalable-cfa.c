/* Once the CFA is an expression, a rule that gives only its offset is invalid.  And the CFA is given
   from a copy of the stack pointer only after the copy is made, in whichever register.  */
/* { dg-options "-O2 -march=armv8.2-a+sve -fomit-frame-pointer -fstack-clash-protection conventions" } */
void call(void);

static inline __attribute__((always_inline)) void keep_vector(void)
{
    __SVInt32_t lanes;
    asm volatile("" : "=w"(lanes));
    call();
    asm volatile("" : : "w"(lanes));
}

void standard(void)
{
    keep_vector();
}

__attribute__((preserve_most)) void preserving(void)
{
    keep_vector();
}

/* { dg-final { scan-assembler-not {cfi_def_cfa_offset} } } */
/* { dg-final { scan-assembler-times {mov\tx(\d+), sp\n\t\.cfi_def_cfa(?:_register)? \1} 2 } } */
