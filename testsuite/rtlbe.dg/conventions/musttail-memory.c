/* Arguments and results in memory, which GCC's expander would refuse or overwrite too early.  */
/* { dg-do run } */
/* { dg-options "conventions -Wno-psabi" } */
/* { dg-variants "-O0" "-O1" "-O2 -g -fchecking" "-O2 all=off" "-O2 -fstack-protector-all" } */
#include "inputs/depth.h"

struct large {
    long word[5];
};
struct smaller {
    int word[5];
};
typedef int wide __attribute__((vector_size(32)));
#define EIGHT long r0, long r1, long r2, long r3, long r4, long r5, long r6, long r7
#define SAME r0 - 1, r1, r2, r3, r4, r5, r6, r7

static APART long rotate(EIGHT, long a, long b, long c)
{
    STAY_SHALLOW;
    if (!r0)
        return 100 * a + 10 * b + c;
    TAIL return rotate(SAME, b, c, a);
}

static APART long *identity(long *pointer)
{
    return pointer;
}
static APART long through_pointers(EIGHT, long a, long b)
{
    long *first = identity(&a), *second = identity(&b);
    if (!r0)
        return 10 * a + b;
    TAIL return through_pointers(SAME, *second, *first);
}

#define SWAPS(name, convention)                                                                    \
    static APART convention struct large name(long n, struct large a, struct large b,              \
                                              struct large counter)                                \
    {                                                                                              \
        STAY_SHALLOW;                                                                              \
        if (!n)                                                                                    \
            return (struct large){{a.word[0], b.word[4], counter.word[2]}};                        \
        counter.word[2]++;                                                                         \
        TAIL return name(n - 1, b, a, counter);                                                    \
    }
SWAPS(swaps, )
SWAPS(swaps_none, __attribute__((preserve_none)))

/* The result's address comes in x20 and leaves in x8.  */
static APART __attribute__((preserve_none)) struct large leaves_none(struct large a, struct large b,
                                                                     struct large c)
{
    TAIL return swaps(0, c, b, a);
}

/* Here the addresses of the copies are on the stack.  */
static APART wide swaps_vectors(EIGHT, wide a, wide b)
{
    if (!r0)
        return a * 10 + b;
    TAIL return swaps_vectors(SAME, b, a);
}

/* This vector has no mode, and goes on the stack with all that follows it.  */
typedef float tiny __attribute__((vector_size(4)));
static APART float swaps_tiny(long n, tiny a, tiny b)
{
    if (!n)
        return a[0] - b[0];
    TAIL return swaps_tiny(n - 1, b, a);
}

static APART long takes_smaller(struct smaller value)
{
    return value.word[4];
}
static APART long shrinks(struct large value)
{
    TAIL return takes_smaller((struct smaller){{0, 0, 0, 0, value.word[0]}});
}

int main(void)
{
    CHECK(rotate(3 * DEEP + 1, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3) == 231);
    CHECK(through_pointers(3, 0, 0, 0, 0, 0, 0, 0, 1, 2) == 21);
    struct large a = {{1, 2, 3, 4, 5}}, b = {{6, 7, 8, 9, 10}};
    struct large results[] = {swaps(DEEP + 1, a, b, a), swaps_none(DEEP + 1, a, b, a)};
    for (int i = 0; i < 2; i++)
        CHECK(results[i].word[0] == 6 && results[i].word[1] == 5 && results[i].word[2] == DEEP + 4);
    CHECK(a.word[0] == 1 && a.word[2] == 3 && b.word[4] == 10);
    a = leaves_none(a, a, b);
    CHECK(a.word[0] == 6 && a.word[1] == 5 && a.word[2] == 3);
    wide one = {1, 1, 1, 1, 1, 1, 1, 1};
    CHECK(swaps_vectors(3, 0, 0, 0, 0, 0, 0, 0, one, one * 2)[7] == 21 && shrinks(b) == 6);
    CHECK(swaps_tiny(3, (tiny){1}, (tiny){4}) == 3);
}
