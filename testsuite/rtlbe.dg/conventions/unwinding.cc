/* Exceptions, longjmp and backtraces pass through both conventions, and those who catch them keep
   their callers' registers.  */
/* { dg-do run } */
/* { dg-options "conventions" } */
/* { dg-additional-sources "../../lib/conventions.S" } */
/* { dg-variants "-O0" "-O2" "-O2 all=off" "-O2 alloc=fast -fstack-clash-protection" } */
#include <setjmp.h>
#include <unwind.h>

#define NONE __attribute__((preserve_none, noipa))
#define MOST __attribute__((preserve_most, noipa))
#define STANDARD __attribute__((noipa))

extern "C" {
void destroy_registers(), from_standard_to_most(), from_standard_to_standard();
extern void *from_standard_to_most_target, *from_standard_to_standard_target;
extern long lost_registers;
}

static volatile long one = 1, total, cleaned;
static volatile enum { THROW, JUMP, TRACE } way;
static jmp_buf buffer;
static int frames;

static _Unwind_Reason_Code count_frame(_Unwind_Context *, void *)
{
    frames++;
    return _URC_NO_REASON;
}

static NONE void leave(long value)
{
    volatile char large[60001];
    large[one] = 1;
    asm volatile("mov x19, 0; mov x28, 0; movi d8, 0" ::: "x19", "x28", "d8");
    destroy_registers();
    if (way == THROW)
        throw value;
    if (way == JUMP)
        longjmp(buffer, value);
    _Unwind_Backtrace(count_frame, nullptr);
    one = 1;
}

static MOST void through_most(long value)
{
    leave(value);
    one = 1;
}

static NONE void through_none(long value)
{
    struct cleaner {
        long held = one + 2;
        ~cleaner()
        {
            cleaned = held;
        }
    } cleaner;
    through_most(value);
}

#define CATCHER(convention, name, callee)                                                          \
    static convention void name()                                                                  \
    {                                                                                              \
        long word = one + 10;                                                                      \
        double real = one + 99;                                                                    \
        try {                                                                                      \
            if (one)                                                                               \
                callee(1000);                                                                      \
        } catch (long value) {                                                                     \
            total = word + real + value;                                                           \
        }                                                                                          \
    }
CATCHER(STANDARD, standard_catches, through_none)
CATCHER(MOST, most_catches_none, through_none)
CATCHER(MOST, most_catches_most, through_most)

#define JUMPER(convention, name)                                                                   \
    static convention void name()                                                                  \
    {                                                                                              \
        long word = one + 110;                                                                     \
        if (setjmp(buffer))                                                                        \
            total = word + 1000;                                                                   \
        else                                                                                       \
            through_most(1);                                                                       \
    }
JUMPER(STANDARD, standard_jumps)
JUMPER(MOST, most_jumps)

static void run(void (*enter)(), void **target, void *function)
{
    total = 0;
    *target = function;
    enter();
    if (total != 1111 || lost_registers)
        __builtin_abort();
}
#define RUN(convention, function)                                                                  \
    run(from_standard_to_##convention, &from_standard_to_##convention##_target, (void *)function)

int main()
{
    RUN(standard, standard_catches);
    RUN(most, most_catches_none);
    RUN(most, most_catches_most);
    way = JUMP;
    RUN(standard, standard_jumps);
    RUN(most, most_jumps);

    way = TRACE;
    _Unwind_Backtrace(count_frame, nullptr);
    int outer = frames;
    frames = 0;
    through_none(0);
    return cleaned != 3 || frames != outer + 3;
}
