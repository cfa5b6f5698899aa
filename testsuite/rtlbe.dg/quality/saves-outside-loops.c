/* A rare arm of a loop may be common after all, so its registers are saved once, outside the loop.  */
#define EACH(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11)
#define LOAD(n) long v##n = p[n], w##n = p[20 + n];
#define STORE(n) p[n] = w##n, p[20 + n] = v##n;

void finish(void);

void sometimes_crowded(volatile long *p, long n)
{
    finish();
    do
        if (__builtin_expect_with_probability(p[50], 0, 0.96)) {
            __asm__ volatile("yield");
            EACH(LOAD)
            EACH(STORE)
            __asm__ volatile("nop");
        }
    while (--n);
    finish();
    p[0] = 0;
}

/* { dg-final { scan-function sometimes_crowded {\tstp\tx2[3-6], x2[3-6].*\tldr\tx[0-9]+, \[x[0-9]+, 400\]} } } */
