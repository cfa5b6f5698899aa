/* A sibling call gets an epilogue only where there is a frame.  */
/* { dg-options "-O2" } */

long work(long), other(long);

long relay(long x)
{
    if (x == 0)
        return other(x);
    return work(work(x));
}

/* { dg-final { scan-function-times relay {\tldp\tx29, x30} 1 } } */
/* { dg-final { scan-function relay {\tldp\tx29, x30[^:]*\tb\twork} } } */
/* { dg-final { scan-function relay {\tb\tother} } } */
