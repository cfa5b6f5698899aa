/* Each function gives some seeded fault a place where it does harm.  */
long consume(long, long, long);

long product(long a, long b)
{
    return a * b;
}

long across_a_call(long a)
{
    while (__builtin_expect(consume(a, 0, 0), 1))
        a++;
    return a;
}

#define CLOBBER_ALL()                                                                              \
    asm volatile("" ::                                                                             \
                     : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11",   \
                       "x12", "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20", "x21",       \
                       "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30")

long spills(long a, long b, long c)
{
    CLOBBER_ALL();
    return consume(c, a, b);
}

long spills_in_turn(long a)
{
    CLOBBER_ALL();
    long b = consume(a, 0, 0);
    CLOBBER_ALL();
    return consume(b, 0, 0);
}

long rotates(long a, long b, long c)
{
    return consume(b, c, a);
}

void fills(long *p, long n, long value)
{
    do {
        *p++ = value;
        asm("" : "+r"(p));
    } while (--n);
}

long stores(long a)
{
    volatile long local = a;
    return local;
}
