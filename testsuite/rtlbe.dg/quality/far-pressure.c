/* A far access with no register spare takes one for itself alone, so an asm can still have all thirty.  */
#define TEN(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)
#define EACH(f) TEN(f, 1) TEN(f, 2) TEN(f, 3)
#define LOAD(n) long v##n = in[n];
#define INPUT(n) , "r"(v##n)
#define SUM(n) +v##n
#define WITHOUT_FIRST(first, ...) __VA_ARGS__
#define INPUTS(...) WITHOUT_FIRST(__VA_ARGS__)

volatile long in[40];

__attribute__((noipa)) long crowded(void)
{
    volatile double far[20000];
    EACH(LOAD)
    __asm__ volatile("" : : INPUTS(0 EACH(INPUT)));
    far[19000] = 2;
    far[15000] = far[19000] + 1;
    __asm__ volatile("" : : INPUTS(0 EACH(INPUT)));
    return (long)far[15000] EACH(SUM);
}

int main(void)
{
    for (int n = 0; n < 40; n++)
        in[n] = n;
    return crowded() != 3 + 49 * 15;
}

/* { dg-do run } */
/* { dg-options "-fomit-frame-pointer" } */
/* { dg-variants "-O1" "-O2" "-Os" "-O2 alloc=fast" } */
