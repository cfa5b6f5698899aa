/* Functions whose allocation costs something.  */
void complain(long);
long next(long);

long checksum(const long *in, long n, long limit)
{
    long sum = 0, mix = limit;
    for (long i = 0; i < n; i++) {
        if (__builtin_expect(in[i] > limit, 0))
            complain(i);
        sum += in[i];
        mix ^= sum;
    }
    return sum * mix;
}

long across_a_call(long a, long b)
{
    return next(next(b) + a) + a;
}

long exchange(long a, long b, long (*f)(long, long))
{
    return f(b, a) + 1;
}

#define EACH(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11) f(12) f(13)
#define LOAD(i) long v##i = p[i];
#define STEP(i) v##i = v##i * 3 + k;
#define STORE(i) p[i] = v##i;

void more_than_are_preserved(volatile long *p)
{
    EACH(LOAD)
    for (long k; (k = next(0));) {
        EACH(STEP)
    }
    EACH(STORE)
}
