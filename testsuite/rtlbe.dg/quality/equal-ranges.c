/* A value stays in the hard register that it is copied to, though it is still needed.  */

void set_and_pass(long *p, long n)
{
    long sum = *p + n;
    register long x7 __asm__("x7") = sum;
    __asm__ volatile("// first %0" : : "r"(x7));
    __asm__ volatile("// second %0" : : "r"(sum));
    __asm__ volatile("// third %0" : : "r"(x7));
}

/* { dg-final { scan-function set_and_pass {second x7} } } */
/* { dg-final { scan-function-not set_and_pass {\tmov\t} } } */

/* The two part when the register is written...  */
long overwritten(long *p)
{
    long old = *p;
    register long x7 __asm__("x7") = old;
    __asm__ volatile("// change %0" : "+r"(x7));
    return old;
}

/* { dg-final { scan-function overwritten {\tmov\t} } } */

/* ...and before the inputs are read, if it is written early.  */
void overwritten_early(long *p)
{
    long old = *p;
    register long x7 __asm__("x7") = old;
    __asm__ volatile("// change %0 reading %1" : "+&r"(x7) : "r"(old));
}

/* { dg-final { scan-function-not overwritten_early {reading x7} } } */
