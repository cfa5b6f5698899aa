/* The prologue of a large frame must not land where its scratch register is live.  */
/* { dg-do run } */
/* { dg-variants "-O2" "-O2 -fstack-clash-protection" "-O2 -fstack-check" } */

__attribute__((noipa)) long fill(char *p)
{
    return p[0] = 1;
}

__attribute__((noipa)) long large(long x, long y)
{
    register long kept asm("x12") = y;
    asm volatile("" : "+r"(kept));
    if (x == 0)
        return 0;
    asm volatile("add %0, %1, 1" : "=r"(y) : "r"(kept));
    char buffer[400000];
    return fill(buffer) + y;
}

int main(void)
{
    return large(0, 1) != 0 || large(1, 40) != 42;
}
