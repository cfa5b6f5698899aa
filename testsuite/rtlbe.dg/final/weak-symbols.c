/* A weak symbol is declared wherever it is printed: as a callee, an address or an asm operand.  */
/* { dg-options "-O2 all=off final=replace" } */

extern void called(void) __attribute__((weak));
extern int addressed __attribute__((weak));
extern int named __attribute__((weak, visibility("hidden")));

int *f(void)
{
    called();
    asm("// %c0" ::"X"(&named));
    return &addressed;
}

/* { dg-final { scan-assembler-times {\.weak\t(?:called|addressed|named)} 3 } } */
/* { dg-final { same-as-stock } } */
