/* When a jump between partitions is removed, no load of its label stays behind.  */
/* { dg-do run } */
/* { dg-variants "-O2 -fno-dce" "-O2 -fno-dce alloc=fast" "-O3" } */
/* { dg-options "-freorder-blocks-and-partition" } */

long count;

__attribute__((cold, noipa)) void rare(long x)
{
    count += x;
}

__attribute__((noipa)) long choose(long a, long b)
{
    if (!b) {
        if (__builtin_expect(a & 4, 0))
            rare(a);
        return a;
    }
    count = 1;
    asm volatile("" : : : "x19");
    return 0;
}

int main(void)
{
    return choose(6, 0) != 6 || count != 6;
}
