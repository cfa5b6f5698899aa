/* "Ump" takes offsets down to -512, but an operand is printed as for a plain load, which does not.  */
#define EIGHT long a, long b, long c, long d, long e, long f, long g, long h

__attribute__((noipa)) long sum(EIGHT, long ninth)
{
    volatile long large[64];
    long first, second;
    large[0] = 0;
    __asm__("ldr %0, %2\n\tldr %1, %3" : "=&r"(first), "=&r"(second) : "Ump"(ninth), "Ump"(h));
    return first + second + large[0];
}

int main(void)
{
    return sum(1, 2, 3, 4, 5, 6, 7, 8, 9) != 17;
}

/* { dg-do run } */
