/* An asm whose operands and clobbers take almost every register.  What it does not use should wait in memory.  */
#include <stdio.h>

#define EACH(X)                                                                                    \
    X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7), X(8), X(9), X(10), X(11), X(12), X(13)
#define DECLARE(i) *p##i = in + i
#define OUT(i) "=r"(p##i)
#define IN(i) #i(p##i)
#define ADD(i) sum += *p##i

__attribute__((noipa)) long kernel(const long *in, long n)
{
    const long EACH(DECLARE);
    long sum = 0, k0 = in[0], k1 = in[1], k2 = in[2], k3 = in[3];
    for (long i = 0; i < n; i++) {
        asm volatile("add %0, %0, 8"
                     : EACH(OUT)
                     : EACH(IN)
                     : "memory", "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10",
                       "x11");
        sum += *p0 * k0 + *p1 * k1 + *p2 * k2 + *p3 * k3;
    }
    EACH(ADD);
    return sum;
}

int main(void)
{
    static long in[1100] = {1, 2, 3, 4};
    printf("%ld\n", kernel(in, 1000));
}
