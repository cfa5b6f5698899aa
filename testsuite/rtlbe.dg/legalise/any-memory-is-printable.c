/* Under "X" GCC's combiner leaves an address that no instruction has.  */
/* { dg-variants "-O1" "-O2" "-O2 alloc=fast" } */
void f(long *p)
{
    asm volatile("// %0" : "=X"(p[37499]));
    asm volatile("// %0" : : "X"(p[47499]) : "memory");
    asm volatile("// %0" : "=X,m"(p[57499]));
}
