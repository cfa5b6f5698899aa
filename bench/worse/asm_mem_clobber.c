/* An asm with many memory operands that clobbers nearly every general register. */
#include <stdint.h>
#include <stdio.h>
__attribute__((noipa)) void fill(uint64_t *p, int n, uint64_t k)
{
    p[0] = k;
    p[n - 1] = k * 3;
}
uint64_t g1 = 11, g2 = 13;
__attribute__((noipa)) uint64_t kernel(uint64_t a, uint64_t b, uint64_t *p, uint64_t *q)
{
    uint64_t big[5000], c = a * b, d = a ^ b, r;
    fill(big, 5000, a);
    __asm__ volatile("ldr x0,%1\n ldr x1,%2\n add x0,x0,x1\n ldr x1,%3\n add x0,x0,x1\n ldr "
                     "x1,%4\n eor x0,x0,x1\n"
                     "ldr x1,%5\n add x0,x0,x1\n ldr x1,%6\n add x0,x0,x1\n ldr x1,%7\n add "
                     "x0,x0,x1\n ldr x1,%8\n add x0,x0,x1\n str x0,%0\n mov x19,0\n mov x25,0"
                     : "=m"(r)
                     : "m"(a), "m"(b), "m"(c), "m"(d), "m"(big[0]), "m"(big[4999]), "m"(p[1]),
                       "m"(g1)
                     : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11",
                       "x12", "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20", "x21", "x22",
                       "x23", "x24", "x25", "memory");
    return r + *q + g2;
}
int main(void)
{
    uint64_t v[2] = {3, 4}, s = 0;
    for (int i = 0; i < 1000; i++)
        s += kernel(i, s & 255, v, v + 1);
    printf("%lu\n", s);
}
