/* Functions on which each oversight of the epilogue pass would do harm.  */
#define RARELY(x) __builtin_expect(x, 0)

long work(long), fill(char *);
const long *lend(long *);

long compares_twice(long a, long b)
{
    char buffer[2000000];
    if (a == b)
        return b;
    return a < b ? fill(buffer) + a : fill(buffer + 1) - a;
}

long lends(const long *p, long n)
{
    long local;
    if (RARELY(n == 0))
        p = lend(&local);
    long sum = 0;
    for (long i = 0; i < p[0]; i++)
        sum += p[i];
    return sum;
}

/* Only rare paths use the local, but the frame must last from its store to its load.  */
long outlives(const long *p, long n)
{
    volatile long local;
    if (RARELY(n < 0))
        local = n;
    long sum = 0;
    for (long i = 0; i < p[0]; i++)
        sum += p[i];
    if (RARELY(sum < 0))
        sum = local;
    return sum;
}

long patched(long x)
{
    if (RARELY(x > 1000))
        work(x);
    asm volatile("site: nop");
    return 3;
}

long loads_then_stores(long *p, long *q, long n)
{
    long old = *p;
    *q = n;
    if (n)
        return work(old) + 1;
    return old;
}
