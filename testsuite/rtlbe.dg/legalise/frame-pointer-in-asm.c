/* As with stock GCC, nothing saves x29 for an asm that clobbers it in a function with no frame.  */
/* { dg-final { scan-assembler-not {x29} } } */
void f(void)
{
    __asm__ volatile("" : : : "x29");
}
