/* A list of clobbers may be of any length.  */
/* { dg-do run } */
#define TEN "x0", "x2", "x3", "x4", "x5", "x19", "v7", "v8", "cc", "memory"
#define FIFTY TEN, TEN, TEN, TEN, TEN
#define MANY FIFTY, FIFTY, FIFTY, FIFTY, FIFTY, FIFTY, FIFTY, FIFTY

__attribute__((noipa)) long next(long x, long y)
{
    asm volatile("add %0, %0, 1; mov x0, 0; mov x2, 0; mov x19, 0" : "+r"(x) : : MANY, MANY);
    return x + y;
}

int main(void)
{
    return next(1, 40) != 42;
}
