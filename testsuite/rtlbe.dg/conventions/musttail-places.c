/* The pragma holds wherever a `return' can stand, and for each kind of callee.  */
/* { dg-do run } */
/* { dg-options "conventions -Wall -Wextra" } */
/* { dg-variants "-O0" "-Og -g" "-O1" "-O2 -g -fchecking" "-O3 -flto" "-Os -fexceptions" "-O2 all=off" } */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "inputs/depth.h"

/* GCC 11 takes a pragma alone for the body of a statement.  */
#if __GNUC__ == 11
#define BODY(statement)                                                                            \
    {                                                                                              \
        statement                                                                                  \
    }
#else
#define BODY(statement) statement
#endif

static long places(long n)
{
    STAY_SHALLOW;
    if (!n)
        return 7;
    if (n % 7 == 0)
        BODY(TAIL return places(n - 1);)
    else if (n % 7 == 1)
        BODY(TAIL return places(n - 1);)
    switch (n % 7) {
    case 2:
        TAIL return (places(n - 1));
    case 3:
        goto label;
    case 4:
        for (;;)
            BODY(TAIL return places(n - 1);)
    case 5:
        n = ({
            if (n)
                BODY(TAIL return places(n - 1);)
            0;
        });
    }
    {
        char scoped[n % 7 + 1];
        note_depth(scoped);
    }
label:
    TAIL return places(n - 1);
}

static APART void count_down(long *n)
{
    STAY_SHALLOW;
    if (--*n)
        BODY(TAIL return count_down(n);)
}

static APART unsigned long as_unsigned(long n);
static APART long as_signed(long n)
{
    STAY_SHALLOW;
    TAIL return as_unsigned(n - 1);
}
static unsigned long as_unsigned(long n)
{
    if (!n)
        return -3;
    TAIL return as_signed(n);
}

static jmp_buf out;
static APART __attribute__((noreturn)) void leave(void)
{
    longjmp(out, 1);
}
static __attribute__((noinline)) void never_back(long n);
static __attribute__((noinline)) void never_returns(long n)
{
    STAY_SHALLOW;
    if (!n)
        BODY(TAIL return leave();)
    TAIL return never_back(n - 1);
}
static void never_back(long n)
{
    TAIL return never_returns(n);
}

static APART long sum(int count, ...)
{
    va_list list;
    va_start(list, count);
    long total = 0;
    while (count--)
        total += va_arg(list, long);
    va_end(list);
    return total;
}
static APART long calls_variadic(long a)
{
    TAIL return sum(2, a, 4L);
}

static APART size_t calls_library(const char *text)
{
    TAIL return strlen(text);
}

static APART long has_nested(long step)
{
    APART long nested(long n)
    {
        STAY_SHALLOW;
        if (n <= 0)
            return step;
        TAIL return nested(n - step);
    }
    return nested(DEEP) + 1;
}

int main(void)
{
    static long n = DEEP;
    CHECK(places(DEEP) == 7);
    count_down(&n);
    CHECK(n == 0 && as_signed(DEEP) == -3);
    if (!setjmp(out))
        never_returns(DEEP);
    CHECK(calls_variadic(3) == 7 && calls_library("four") == 4 && has_nested(2) == 3);
}
