/* A short hot loop with a call that hardly runs: the registers should be saved only around that call.  */
#include <stdio.h>

int reports;
__attribute__((noipa)) void report(long x)
{
    reports += x & 1;
}

__attribute__((noipa)) long kernel(const long *in, long n, long low, long high)
{
    long sum = 0, mix = low;
    for (long i = 0; i < n; i++) {
        if (__builtin_expect(in[i] > high, 0))
            report(in[i]);
        sum += in[i] - low;
        mix ^= sum;
    }
    return sum + mix;
}

int main(void)
{
    static long in[1003] = {[500] = 77777};
    long total = 0;
    for (int i = 0; i < 1000; i++)
        total += kernel(in + i, 3, i, 9999);
    printf("%ld %d\n", total, reports);
}
