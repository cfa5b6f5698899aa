/* One small function for each seeded fault.  */
void use(long);
void lend(long *);
long returns_sum(long a, long b)
{
    return a + b;
}
void passes_sum(long a, long b)
{
    use(a + b);
}
void counts(long *p, long n)
{
    for (long i = 0; i != n; i += 3)
        *(volatile long *)p = i;
}
long extends(int a, int c)
{
    return a;
}
long stores_then_loads(long *p, long *q, long v)
{
    *p = v;
    return *q;
}
void stores_twice(long *p, long *q, long v)
{
    *p = v;
    *q = 0;
}
void stores_volatile(volatile long *p, long v)
{
    p[0] = v;
    p[8] = 0;
}
long waits(long *p)
{
    __asm__ volatile("isb" ::: "memory");
    return *p;
}
double rounds(double a, double b, unsigned mode)
{
    __builtin_aarch64_set_fpcr(mode);
    return a + b;
}
long pairs(long *p)
{
    return p[0] ^ p[1];
}
long *pushes(long *p, long v)
{
    *p = v;
    return p + 1;
}
void lends(long v)
{
    long local = v;
    lend(&local);
}
long indexes(long v, int i)
{
    long local[2];
    local[0] = v;
    return local[i];
}
void branches(long *p, long v)
{
    if (v > 5)
        *p = v;
}
__attribute__((cold)) void rarely(void);
void parted(long v)
{
    if (v > 5)
        rarely(), use(1);
    use(2);
}
