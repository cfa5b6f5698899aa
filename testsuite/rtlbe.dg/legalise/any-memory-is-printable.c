/* Under "X" GCC's combiner leaves an address that no instruction has.  */
/* { dg-variants "-O1" "-O2" "-O2 alloc=fast" } */
/* GCC 15 folds the address again after allocation, and then cannot print it, with or without us.  */
/* { dg-options-from-gcc 15 "-fno-late-combine-instructions" } */
void f(long *p)
{
    asm volatile("// %0" : "=X"(p[37499]));
    asm volatile("// %0" : : "X"(p[47499]) : "memory");
    asm volatile("// %0" : "=X,m"(p[57499]));
}
