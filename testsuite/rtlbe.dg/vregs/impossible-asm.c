/* An asm whose operands cannot meet their constraints is an ordinary error at its line.  */
/* { dg-options "-w" } */
/* { dg-variants "-O0" "-O2" } */
int plain(int x)
{
    __asm__ volatile("// %0" : : "i"(x)); /* { dg-error "impossible constraint" } */
    return x;
}
