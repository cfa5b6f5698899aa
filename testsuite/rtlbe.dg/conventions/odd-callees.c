/* Aliases, weak and indirect functions, nested ones, old definitions, other extensions, and one
   pointer that is called in two conventions.  */
/* { dg-do run } */
/* { dg-options "conventions -std=gnu17 -Wl,-z,execstack -Wl,--no-warn-execstack" } */
/* { dg-variants "-O0" "-O2 -g -fPIC" "-O2 all=off" } */
#define NONE __attribute__((preserve_none))
#define APART __attribute__((noipa))

NONE APART long next(long a)
{
    return a + 1;
}
NONE long other_name(long) __attribute__((alias("next")));
static NONE long absent(long) __attribute__((weakref("nowhere")));
static void *choose(void)
{
    return next;
}
NONE long chosen(long) __attribute__((ifunc("choose")));
NONE APART long old(a, b)
char a;
long b;
{
    return a + b;
}
__attribute__((target("+sve"))) NONE APART long scalable(long a)
{
    return next(a);
}
APART long twice(long a)
{
    return a * 2;
}

APART long nest(long a)
{
    NONE APART long inner(long b)
    {
        volatile char large[60001];
        large[b] = 1;
        return a + b;
    }
    NONE long (*volatile pointer)(long) = inner;
    return pointer(2) + inner(3);
}

APART long either(int fast, void *function)
{
    if (fast)
        return ((__typeof__(next) *)function)(5) + 1;
    return ((__typeof__(twice) *)function)(5) + 1;
}

int main(void)
{
    return other_name(1) != 2 || (absent && absent(1)) || chosen(2) != 3 || old(1, 2L) != 3 ||
           scalable(4) != 5 || nest(10) != 25 || either(1, next) != 7 || either(0, twice) != 11;
}
