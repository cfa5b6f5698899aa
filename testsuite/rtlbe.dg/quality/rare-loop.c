/* A loop on a rare path is worth the saves that go round it, though it runs less than the entry.  */

long next(long);

long seldom(long a, long b, long c, int n)
{
    if (__builtin_expect_with_probability(n != 0, 0, 0.98)) {
        long d = a ^ b, e = b ^ c;
        for (int i = 0; i < n; i++) {
            next(a ^ i);
            next(b ^ i);
            next(d ^ i);
            next(e ^ i);
        }
    }
    return next(0) + 1;
}

/* { dg-final { scan-function-not seldom {\tldr\tx\d, \[sp} } } */
