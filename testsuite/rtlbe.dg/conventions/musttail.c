/* musttail holds with every argument register in use, even without optimisation.  */
/* { dg-do run } */
/* { dg-require-gcc 15 } */
/* { dg-options "conventions" } */
/* { dg-variants "-O0" "-O2" "-O0 all=off" } */
#define EIGHT(t, p) t p##0, t p##1, t p##2, t p##3, t p##4, t p##5, t p##6, t p##7
#define STATE(t) EIGHT(t, a), EIGHT(t, b), EIGHT(t, c)

typedef __attribute__((preserve_none)) long handler(STATE(long));
static handler step, *volatile next = step;

static __attribute__((preserve_none)) long step(STATE(long))
{
    if (!a0--)
        return b0 + c2 + c7;
    c7++;
    __attribute__((musttail)) return next(STATE());
}

int main(void)
{
    return step(1000000, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 80, 9, 0, 1, 2, 3) !=
           1000091;
}
