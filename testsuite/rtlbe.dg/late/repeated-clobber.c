/* An asm may name a clobber twice, and those are not two results in one register.  */
/* { dg-do run } */
__attribute__((noipa)) long next(long a)
{
    __asm__("add %0, %0, 1" : "+r"(a) : : "x9", "v9", "x9", "w9", "d9", "cc", "cc");
    return a;
}

int main(void)
{
    return next(4) != 5;
}
