/* What must stay as it is written.  */
/* { dg-options "-O2" } */

long volatile_neighbours(volatile long *p)
{
    return p[0] + p[1];
}
/* { dg-final { scan-function-not volatile_neighbours {\tldp} } } */

long atomic_neighbours(long *p)
{
    return __atomic_load_n(p, __ATOMIC_RELAXED) + __atomic_load_n(p + 1, __ATOMIC_RELAXED);
}
/* { dg-final { scan-function-not atomic_neighbours {\tldp} } } */

long across_barrier(long *p)
{
    long first = p[0];
    __asm__ volatile("dmb ish" ::: "memory");
    return first + p[1];
}
/* { dg-final { scan-function across_barrier {ldr\t.*dmb ish.*ldr\t} } } */

long across_alias(long *p, long *q)
{
    long first = p[0];
    *q = first;
    return first + p[1];
}
/* { dg-final { scan-function across_alias {ldr\t.*str\t.*ldr\t} } } */

/* Nothing is read from below the stack pointer.  */
long from_frame(int i, long v)
{
    long local[4] = {v, v + 1, v + 2, v + 3};
    return local[i];
}
/* { dg-final { scan-function-not from_frame {add\tsp, sp[^\n]*\n.*ldr} } } */

/* The core fuses a comparison with its branch.  */
void fused(long *p, long n, long k)
{
    for (long i = 0; i < n; i++)
        p[i * k] *= p[i];
}
/* { dg-final { scan-function-not fused {\tcmp\t[^\n]*\n\t[^b]} } } */
