/* Functions that each shortcut takes, and functions for which each must stand aside.  */
#include <stdarg.h>

struct pair {
    long first, second;
};
extern long sink(long, ...);
extern int setjmp(void *);
extern long context[];
static __thread int per_thread;

int choose(int a, unsigned char b, short c)
{
    if (a < 0)
        return b & 15;
    while (a-- > c && b)
        b >>= 1;
    return a ? a << 3 : -c;
}

int cases(int k)
{
    static void *const labels[] = {&&one, &&two};
    switch (k) {
    case 0:
        return 7;
    case 1:
        goto *labels[k & 1];
    case 2:
        k++;
    case 3:
        break;
    case 4:
        goto two;
    case 5:
        return 9;
    }
one:
    sink(k);
two:
    return k + per_thread++;
}

struct pair swap(struct pair p, double *weight, float part)
{
    struct pair q = p;
    *weight = *weight * part + sink(sink(1), sink(2));
    return (struct pair){q.second, q.first};
}

long split_up(long *counter, __int128 wide)
{
    long big = 0x123456789abcdef;
    return __atomic_fetch_add(counter, big, __ATOMIC_SEQ_CST) + (long)(wide * wide >> 64);
}

long multiply_after_load(long *p, long a, long b)
{
    return a + b * *p;
}

int dead_results(int a)
{
    (void)sink(a);
    (void)__builtin_frame_address(0);
    return (long)__builtin_return_address(0) != 0;
}

int named_register(int a)
{
    register long kept __asm__("x21") = a;
    return (int)(sink(kept) + kept);
}

int large_frame(int n, ...)
{
    char far[70000], sized[n];
    va_list rest;
    va_start(rest, n);
    int last = va_arg(rest, int);
    va_end(rest);
    return (int)sink(last, far, sized) + last;
}

int returns_twice(int a)
{
    register int b = a + 1;
    return setjmp(context) ? b : (int)sink(b);
}

__attribute__((zero_call_used_regs("used"))) int zeroes(int a)
{
    return a + 1;
}

void leaves_by_handler(long offset, void *handler)
{
    __builtin_eh_return(offset, handler);
}

__attribute__((optimize("O2"))) int optimised(int a)
{
    return a * 3 + (int)sink(a);
}

int with_asm(int a)
{
    __asm__("add %w0, %w0, 1" : "+r"(a) : : "x19");
    return a;
}

int with_barrier(int *p)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return *p;
}
