/* An asm that is shown a part of the frame may keep the address, and one that clobbers memory may
   read through it.  So the frame must still be there: the stack pointer is no higher.  */
/* { dg-do run } */
/* { dg-variants "-O1" "-O2" "-O3" } */

__attribute__((noipa)) long through_address(long n, long x)
{
    long local = x, *address = 0, sum = 0, scratch;
    if (__builtin_expect(n > 0, 0)) {
        asm volatile("mov %0, sp" : "=r"(address) : "m"(local));
        for (long i = 0; i < n; i++)
            asm volatile("mov %1, sp; cmp %1, %2; cinc %0, %0, ls"
                         : "+r"(sum), "=&r"(scratch)
                         : "r"(address)
                         : "cc", "memory");
    }
    return sum;
}

int main(void)
{
    return through_address(5, 1) != 5;
}
