/* A hundred thousand calls with 24 arguments, directly and through a pointer, take no stack.  Nor do those
   from a large frame, whose epilogue needs a register.  */
/* { dg-do run } */
/* { dg-options "conventions" } */
/* { dg-variants "-O2" "-O2 all=off" "-Os alloc=fast -fstack-clash-protection" } */
#define NONE __attribute__((preserve_none, noipa))
#define MOST __attribute__((preserve_most, noipa))

#define EIGHT(t, p) t p##0, t p##1, t p##2, t p##3, t p##4, t p##5, t p##6, t p##7
#define STATE(t) EIGHT(t, a), EIGHT(t, b), EIGHT(t, c)
#define SUM(p) (p##0 + 2 * p##1 + 3 * p##2 + 4 * p##3 + 5 * p##4 + 6 * p##5 + 7 * p##6 + 8 * p##7)
#define UPTO(n) n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7

static NONE long first(STATE(long));
static __typeof__(first) *volatile next = first;

static NONE long second(STATE(long))
{
    volatile char large[60001];
    large[a0 & 63] = 1;
    return next(STATE());
}

static NONE long first(STATE(long))
{
    if (!a0--)
        return SUM(a) + 100 * SUM(b) + 10000 * SUM(c);
    return second(STATE());
}

static MOST long ping(long n);
static __typeof__(ping) *volatile back = ping;

static MOST long pong(long n)
{
    volatile char large[60001];
    large[n & 63] = 1;
    return back(n - 1);
}

static MOST long ping(long n)
{
    return n ? pong(n) : 7;
}

/* A tail call may change convention if the callee keeps no less.  */
void ordinary(void) __attribute__((weak));
NONE void from_none(void)
{
    ordinary();
}
MOST void from_most(void)
{
    ordinary();
}
void to_most(void)
{
    from_most();
}
void to_none(void)
{
    from_none();
}

int main(void)
{
    return first(100000, UPTO(0), 0, UPTO(0), 10, UPTO(10)) != 167 + 16800 + 5280000 ||
           ping(100000) != 7;
}

/* { dg-final { scan-function from_none {\tb\tordinary} } } */
/* { dg-final { scan-function to_most {\tb\tfrom_most} } } */
/* { dg-final { scan-function from_most {\tbl\tordinary} } } */
/* { dg-final { scan-function to_none {\tbl\tfrom_none} } } */
