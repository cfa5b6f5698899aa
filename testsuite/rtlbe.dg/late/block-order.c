/* No jump is needed past an arm, or to a return.  */
/* { dg-do run } */
/* { dg-options "-O2" } */
#define F __attribute__((noipa))

F int arm(volatile int *p, int a)
{
    if (a & 1)
        *p = a;
    else
        p[1] = a + 2;
    return *p;
}
/* { dg-final { scan-function-not arm {\tb\t} } } */

/* The inverse of each test is true of a NaN.  */
F void ordered(volatile int *p, float a, float b)
{
    if (__builtin_expect_with_probability(a < b, 1, 0.8))
        p[0] = 1;
    if (__builtin_expect_with_probability(a >= b, 1, 0.8))
        p[1] = 1;
    if (__builtin_expect_with_probability(!(a > b), 1, 0.8))
        p[2] = 1;
    if (__builtin_expect_with_probability(!(a <= b), 1, 0.8))
        p[3] = 1;
}
/* { dg-final { scan-function-not ordered {\tb\t} } } */

static int outcome(float a, float b)
{
    int p[4] = {0};
    ordered(p, a, b);
    return p[0] | p[1] << 1 | p[2] << 2 | p[3] << 3;
}

int main(void)
{
    int p[2] = {7};
    return arm(p, 2) != 7 || arm(p, 3) != 3 || outcome(1, 2) != 5 || outcome(2, 1) != 10 ||
           outcome(1, 1) != 6 || outcome(__builtin_nanf(""), 1) != 12;
}
