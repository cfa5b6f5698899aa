/* An asm that clobbers memory keeps what is in the frame alive, but needs no frame itself.  */
/* { dg-options "-O2" } */

long slow(long);

long fast_path(long x)
{
    asm volatile("dmb ish" : : : "memory");
    return __builtin_expect(x < 0, 0) ? slow(x) + 1 : x;
}

/* { dg-final { scan-function fast_path {^((?!sp).)*\tret\n} } } */
