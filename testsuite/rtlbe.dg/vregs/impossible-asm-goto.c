/* An impossible asm goto is an ordinary error too, and later passes still find its edges.  */
/* { dg-options "-w" } */
/* { dg-variants "-O0" "-O2" } */
int with_labels(int x)
{
    __asm__ goto("// %0" : : "i"(&x) : "x0" : away); /* { dg-error "impossible constraint" } */
    return 1;
away:
    return 2;
}
