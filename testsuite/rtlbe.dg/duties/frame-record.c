/* Where frame records are asked for, a profiler's sample in a loop finds the function's own.  An early
   exit may still do without.  */
/* { dg-do run } */
/* { dg-variants "-O2 -fno-omit-frame-pointer" "-O2 -mno-omit-leaf-frame-pointer" "-O3 -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer" } */

long reports;
void *seen;

__attribute__((noipa)) void report(long x)
{
    reports += x;
}

__attribute__((noipa)) long sampled(const long *in, long n)
{
    long sum = 0;
    for (long i = 0; i < n; i++) {
        if (__builtin_expect(in[i] > 9, 0))
            report(in[i]);
        sum += in[i];
        asm volatile("mov %0, x29" : "=r"(seen));
    }
    return sum;
}

int main(void)
{
    static const long in[] = {1, 2, 3};
    return sampled(in, 3) != 6 || seen == __builtin_frame_address(0);
}
