/* A caller keeps a value in a call-clobbered register that its callee is known to spare.  */
/* { dg-options "-O2 all=off final=replace" } */

static __attribute__((noinline)) int leaf(int x)
{
    return x + 3;
}

static __attribute__((noipa)) int opaque(int x)
{
    return x + 4;
}

int knows(int x, int y)
{
    return leaf(x) + y;
}

int must_not_know(int x, int y)
{
    return opaque(x) + y;
}

/* { dg-final { scan-function-not knows {[wx]19|\tstr\t} } } */
/* { dg-final { scan-function must_not_know {[wx]19|\tstr\t} } } */
/* { dg-final { same-as-stock } } */
