/* Sums kept round an asm goto with outputs. */
#include <stdint.h>
#include <stdio.h>
__attribute__((noipa)) long slow(long x)
{
    return x * 3;
}
__attribute__((noipa)) long kernel(const long *p, int n)
{
    long a = 0, b = 1, c = 2, bad = 0;
    for (int i = 0; i < n; i++) {
        long v, w;
        __asm__ goto("ldr %0,%2\n eor %1,%0,%3\n tbnz %0,4,%l[odd]\n tbnz %0,9,%l[rare]"
                     : "=&r"(v), "=&r"(w)
                     : "m"(p[i]), "r"(a)::odd, rare);
        a += v;
        b ^= w;
        continue;
    odd:
        c += w;
        a -= v;
        continue;
    rare:
        bad += slow(v) + w;
    }
    return a + b + c + bad;
}
long p[1000];
int main(void)
{
    for (int i = 0; i < 1000; i++)
        p[i] = i * 7 % 560;
    printf("%ld\n", kernel(p, 1000));
}
