/* Once a local's address is known elsewhere, the frame lasts to the exit, and a shared tail is
   copied for the path without it.  */
/* { dg-options "-O2 dump=epilogue" } */

const long *lend(long *);

long read_through(const long *p, long n)
{
    long local;
    if (__builtin_expect(n == 0, 0))
        p = lend(&local);
    return p[0] * p[1] + p[2];
}

/* { dg-final { scan-function read_through {^((?!sp).)*\tret\n} } } */
/* { dg-final { scan-function-not read_through {\tldp\tx29, x30[^:]*\tld[rp]\tx\d,} } } */
/* { dg-final { scan-file c.*.rtlbe_epilogue {with a copy for frameless paths} } } */
