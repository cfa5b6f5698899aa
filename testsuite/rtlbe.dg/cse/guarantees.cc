/* What looks redundant and is not.  The tree passes that would see the repeats first are off.  */
/* { dg-do run } */
/* { dg-options "-frounding-math -fnon-call-exceptions -fno-tree-fre -fno-tree-pre -fno-code-hoisting -fno-tree-dominator-opts" } */
#include <cfenv>
#include <csetjmp>
#include <csignal>
#define F extern "C" __attribute__((noipa))

F bool rounds_afresh(double a, double b)
{
    volatile double low, high;
    fesetround(FE_DOWNWARD);
    low = a / b;
    fesetround(FE_UPWARD);
    high = a / b;
    fesetround(FE_TONEAREST);
    return low < high;
}

F double keeps_sign(double zero)
{
    return zero + 0.0;
}

F int reads_twice(volatile int *p)
{
    return *p + *p;
}
/* { dg-final { scan-function-times reads_twice {\tldr\tw\d+, \[x\d+\]} 2 } } */

F int loads_twice(int *p)
{
    return __atomic_load_n(p, __ATOMIC_RELAXED) + __atomic_load_n(p, __ATOMIC_RELAXED);
}
/* { dg-final { scan-function-times loads_twice {\tldr\tw\d+, \[x\d+\]} 2 } } */

F int overlaps(int *p, char *q)
{
    *p = 1;
    *q = 2;
    return *p;
}

F int traps(int *p)
{
    int stage = 1;
    try {
        stage = *p;
        stage += *p;
    } catch (int) {
    }
    return stage;
}

static jmp_buf place;

F void leap(void)
{
    longjmp(place, 1);
}

F long returns_twice(long *p)
{
    volatile long before = *p * 3;
    if (!setjmp(place)) {
        *p = 5;
        leap();
    }
    return *p * 3 - before;
}

int main()
{
    signal(SIGSEGV, [](int) { throw 0; });
    int word;
    long number = 4;
    return !rounds_afresh(1, 3) || __builtin_signbit(keeps_sign(-0.0)) ||
           overlaps(&word, (char *)&word) != 2 || traps(nullptr) != 1 ||
           returns_twice(&number) != 3;
}
