/* GCC's inliner and tree passes neither lose a marked call nor make one of a call without a mark.  */
/* { dg-do run } */
/* { dg-options "conventions" } */
/* { dg-variants "-O0" "-O1" "-O2 -g" "-O3 -fchecking" "-Os" "-O2 -flto" "-O2 -fno-early-inlining" } */
#include "inputs/depth.h"

typedef long handler(long);
static handler *volatile next;
static volatile long sink;

/* Marks hold through two inlined functions.  */
INLINE long dispatch(long n)
{
    STAY_SHALLOW;
    TAIL return next(n);
}
static inline long fetch(long n)
{
    if (!n)
        return 5;
    TAIL return dispatch(n - 1);
}
static long step(long n)
{
    STAY_SHALLOW;
    TAIL return fetch(n);
}

/* Inlined at a call without a mark, `read_through' must leave its caller's local alive.  */
static APART long read_late(long address)
{
    volatile long overwrite[32];
    for (int i = 0; i < 32; i++)
        overwrite[i] = -1;
    return *(long *)address + overwrite[3] + 1;
}
INLINE long read_through(long address)
{
    TAIL return read_late(address);
}
INLINE long with_local(long n)
{
    long local = n;
    return read_through((long)&local);
}
static APART long outermost(long n)
{
    TAIL return with_local(n);
}

/* An inlined helper gives its caller a dynamic frame.  */
INLINE void use_array(long n)
{
    char array[n % 50 + 1];
    note_depth(array);
}
static APART long dynamic(long n)
{
    use_array(n);
    if (!n)
        return 6;
    TAIL return next(n - 1);
}

/* A cheap test before a long body invites splitting.  */
long splittable(long n)
{
    if (__builtin_expect(!n, 1))
        return 8;
    STAY_SHALLOW;
#define FOUR(x) x, x, x, x
    FOUR(FOUR(FOUR(sink += n)));
    TAIL return next(n - 1);
}

/* The multiplication must not be put off until after the marked call.  */
static __attribute__((noinline)) long accumulates(long n)
{
    if (n > DEEP)
        return 3 * accumulates(n - 1);
    STAY_SHALLOW;
    if (!n)
        return 1;
    TAIL return next(n - 1);
}

/* A clone of either would have other stack arguments.  */
struct bytes {
    char a, b, c, d, e, f;
};
static __attribute__((noinline)) long takes_apart(struct bytes x, struct bytes y)
{
    return x.a + x.c + x.e + x.f + x.b + y.b + y.d + y.f + y.a + y.c;
}
static APART long passes_whole(struct bytes x, struct bytes y)
{
    TAIL return takes_apart(y, x);
}
#define NINE(t) t a, t b, t c, t d, t e, t f, t g, t h, t i
static APART long last_of(NINE(long))
{
    return i;
}
static __attribute__((noinline)) long ignores_most(NINE(long))
{
    TAIL return last_of(0, 0, 0, 0, 0, 0, 0, 0, a);
}

/* The two calls of a const function are not one, and the stores stay before them.  */
static long stored;
static APART __attribute__((const)) long constant(long n);
static APART long around_constant(long n, int marked)
{
    if (marked) {
        stored = 1;
        TAIL return constant(n);
    }
    stored = 2;
    return constant(n) + 1;
}
static long constant(long n)
{
    STAY_SHALLOW;
    if (!n)
        return 9;
    TAIL return around_constant(n - 1, 1);
}

/* Blocks and functions that differ only in the mark.  */
static void (*volatile again)(long, char);
static void twin_blocks(long n, char escapes)
{
    note_depth(&escapes);
    if (!n--)
        return;
    void (*callee)(long, char) = again;
    if (n % 1000 == 1) {
        callee(n, 0);
    } else if (n % 1000 == 2) {
        callee(n, 0);
    } else if (n % 1000 != 3) {
        TAIL return callee(n, 0);
    } else {
        callee(n, 0);
    }
}
static long *saved;
static APART long read_saved(void)
{
    return read_late((long)saved);
}
static __attribute__((noinline)) long twin_with_mark(long n)
{
    saved = sink ? &stored : &n;
    TAIL return read_saved();
}
static __attribute__((noinline)) long twin_without(long n)
{
    saved = sink ? &stored : &n;
    return read_saved();
}

static long run(handler *first, long n)
{
    return (next = first)(n);
}

int main(void)
{
    CHECK(run(step, DEEP) == 5 && outermost(11) == 11 && run(dynamic, DEEP) == 6);
    CHECK(run(splittable, DEEP) == 8 && splittable(stored) + splittable(stored / 2) == 16);
    CHECK(run(accumulates, DEEP + 2) == 9);
    struct bytes x = {1, 2, 3, 4, 5, 6};
    CHECK(passes_whole(x, x) == 33 && ignores_most(sink = 3, 0, 0, 0, 0, 0, 0, 0, 0) == 3);
    CHECK(around_constant(DEEP, 1) == 9 && stored == 1);
    (again = twin_blocks)(DEEP, 0);
    CHECK(twin_with_mark(sink) == 1);
    sink = 0;
    CHECK(twin_without(12 + sink) == 12);
}
