/* The -arg forms of -fzero-call-used-regs cover every argument register, and no other.  */
/* { dg-options "conventions -fzero-call-used-regs=used-gpr-arg" } */
#define NONE __attribute__((preserve_none))

NONE long difference(long a, long b)
{
    asm("" : : : "x19", "x8");
    return a - b;
}

NONE __attribute__((zero_call_used_regs("all-gpr-arg"))) void all(void)
{
}

/* { dg-final { scan-function difference "mov\tx20, 0\n\tmov\tx21, 0" } } */
/* { dg-final { scan-function all "mov\tx15, 0.*mov\tx28, 0" } } */
/* { dg-final { scan-assembler-not "mov\tx(8|16|19), 0" } } */
