/* The stack pointer is followed through its masking.  From GCC 14 on, two spills are one store that
   only its address shows to be private.  */
void step(long);
__attribute__((noreturn)) void stop(long);
long sampled_frame;

long counts(long first, long kept, long other)
{
    long i = (other - first) % 41;
    asm("" : "+r"(i));
    for (; i; i--) {
        if (__builtin_expect(i == other - 0xff, 0))
            step(i);
        asm volatile("mov %x0, x29" : "=r"(sampled_frame));
    }
    if (__builtin_expect(kept >= 0, 0))
        return kept * 0xff;
    if (__builtin_expect(other == 4, 1))
        return kept;
    if (__builtin_expect(other <= kept, 0))
        return other;
    stop(other);
}

/* { dg-options "-O1 -g -mtrack-speculation -fno-guess-branch-probability -fno-tree-ch -fno-tree-dominator-opts -fno-tree-sink" } */
