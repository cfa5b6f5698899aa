/* What is stored in a local must survive until its address is given away, however rarely.  */
/* { dg-options "-O2" } */

long peek(const long *);

long late(long a, long b, volatile long *busy)
{
    long local;
    if (__builtin_expect(a, 0))
        local = a;
    while (*busy)
        --*busy;
    if (__builtin_expect(b, 0))
        return peek(&local);
    return 0;
}

/* { dg-final { scan-function-times late {\tldp\tx29, x30[^:]*\t(b|cbn?z|ldr)\t} 0 } } */
