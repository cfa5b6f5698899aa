/* Runs a file's small functions in as hostile a world as the ABI allows, and prints NAME: FAULT
   for each that fails.  It is a shared library, so that the executable holds little but the code
   under test.  It is built with the callee-saved registers fixed, so only that code can move them.

   The arguments of the program are words:
       bti       enforce branch target identification
       records   each function must keep a frame record in its loops
       train     run some of the rows once, and write the profile  */
#include <link.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#define RUNTIME
#include "prelude.h"

enum {
    TRAINING_ROWS = 3,   /* The others then run code that the profile calls dead.  */
    INTERRUPTIONS = 20,  /* For each function.  */
    SPOILED_BYTES = 4096 /* A larger frame is taken down only at an exit.  */
};

/* How a call ended.  terms.py has the same numbers.  */
enum ending { RETURNED, STOPPED, THREW };

#define EACH_SAVED_X ".irp n,19,20,21,22,23,24,25,26,27,28\n"
#define EACH_SAVED_D ".irp n,8,9,10,11,12,13,14,15\n"

u64 trace, thrown;
void *sampled_frame;

static bool wants_records;
static jmp_buf stopped;
static sigjmp_buf crashed;
static timer_t timer;
static volatile int interruptions_left;

/* What the functions call.  */

/* Changes all that a callee may change.  */
static __attribute__((noinline)) void spoil_scratch_registers()
{
    asm volatile(".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18\n mov x\\n, -77\n.endr\n"
                 ".irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                 " movi v\\n\\().16b, 77\n.endr\n" EACH_SAVED_D " mov v\\n\\().d[1], x0\n.endr\n"
                 ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n ptrue p\\n\\().s\n.endr\n"
                 "cmp x0, 0");
}

u64 step(u64 x)
{
    trace = trace * 31 + x;
    spoil_scratch_registers();
    return x * 5 + 1;
}

u64 rare(u64 x)
{
    return step(x);
}

void step_at(u64 *place)
{
    *place = step(*place);
}

u64 step_ten(u64 a, u64 b, u64 c, u64 d, u64 e, u64 f, u64 g, u64 h, u64 i, u64 j)
{
    return step(a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j);
}

void stop(u64 x)
{
    thrown = x;
    _longjmp(stopped, 1);
}

void throw_value(u64 x)
{
    thrown = x;
    throw 0;
}

u64 step_or_throw(u64 x)
{
    if (x % 4 == 0)
        throw_value(x);
    return step(x);
}

/* The hooks of -fsanitize-coverage.  */
asm(".irp "
    "hook,pc,cmp1,cmp2,cmp4,cmp8,const_cmp1,const_cmp2,const_cmp4,const_cmp8,cmpf,cmpd,switch\n"
    ".globl __sanitizer_cov_trace_\\hook\n.type __sanitizer_cov_trace_\\hook, %function\n"
    "__sanitizer_cov_trace_\\hook:\n.endr\n ret");

/* Signals.  */

static void interrupt_after(long nanoseconds)
{
    itimerspec once = {{0, 0}, {0, nanoseconds}};
    timer_settime(timer, 0, &once, nullptr);
}

/* Spoils the memory below the interrupted code's stack pointer.  The delay settles where that code
   has only just moved on, whatever a signal costs on this machine.  */
static void on_timer(int, siginfo_t *, void *context)
{
    static long delay = 20000;
    static u64 last_pc;
    const mcontext_t &machine = static_cast<ucontext_t *>(context)->uc_mcontext;
    memset(reinterpret_cast<char *>(machine.sp) - SPOILED_BYTES, 0xa5, SPOILED_BYTES);
    bool moved = machine.pc != last_pc;
    last_pc = machine.pc;
    if (moved)
        delay -= delay / 64;
    else if (delay < 1000000)
        delay += delay / 8 + 1;
    interruptions_left = interruptions_left - moved;
    if (interruptions_left > 0)
        interrupt_after(delay);
}

static void on_crash(int signal, siginfo_t *, void *)
{
    siglongjmp(crashed, signal);
}

static void handle(int signal, void (*handler)(int, siginfo_t *, void *))
{
    struct sigaction action = {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    sigaction(signal, &action, nullptr);
}

static void handle_signals()
{
    static char room[1 << 18];
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGFPE, SIGVTALRM};
    stack_t stack = {room, 0, sizeof room};
    sigaltstack(&stack, nullptr);
    for (int signal : fatal)
        handle(signal, on_crash);
    handle(SIGALRM, on_timer);
    if (timer_create(CLOCK_MONOTONIC, nullptr, &timer))
        abort();
}

/* Guards the code of the first object, which is the executable.  The loader would not, as the C
   library's start files are not marked.  */
static int enforce_bti(dl_phdr_info *object, size_t, void *)
{
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) &segment = object->dlpi_phdr[i];
        if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_X))
            continue;
        u64 start = object->dlpi_addr + segment.p_vaddr, slack = start % getpagesize();
        if (mprotect(reinterpret_cast<void *>(start - slack), segment.p_memsz + slack,
                     PROT_READ | PROT_EXEC | PROT_BTI))
            abort();
    }
    return 1;
}

/* Running.  */

static void mark_saved_registers()
{
    asm volatile(EACH_SAVED_X " mov x\\n, -\\n\n.endr\n" EACH_SAVED_D
                              " fmov d\\n, \\n\\().0\n.endr");
}

static bool saved_registers_are_marked()
{
    u64 differences = 0;
    asm volatile(EACH_SAVED_X " add x9, x\\n, \\n\n orr %0, %0, x9\n.endr\n" EACH_SAVED_D
                              " fmov d0, \\n\\().0\n fcmp d0, d\\n\n cinc %0, %0, ne\n.endr"
                 : "+r"(differences)
                 :
                 : "x9", "v0", "cc");
    return differences == 0;
}

/* What is wrong with one call, or null.  A function declares only the parameters that it wants.  */
static __attribute__((noinline)) const char *fault_of_call(void *function, const u64 *a,
                                                           u64 expected)
{
    typedef u64 widest(u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, double);
    volatile u64 result;
    volatile ending how = RETURNED;
    trace = 0;
    sampled_frame = nullptr;
    mark_saved_registers();
    if (_setjmp(stopped)) {
        how = STOPPED;
    } else {
        try {
            result = reinterpret_cast<widest *>(function)(a[0], a[1], a[2], a[3], a[4], a[5], a[6],
                                                          a[7], a[8], a[9], a[1] & 0xffff);
        } catch (int) {
            how = THREW;
        }
    }
    if (!saved_registers_are_marked())
        return "a callee-saved register is changed";
    if ((trace * 31 + (how == RETURNED ? result : thrown)) * 3 + how != expected)
        return "the result differs";
    if (wants_records && sampled_frame == __builtin_frame_address(0))
        return "a loop runs without a frame record";
    return nullptr;
}

static const char *fault_on_rows(const test &t, const u64 (*rows)[INTEGER_ARGUMENTS], int count)
{
    const char *fault = nullptr;
    for (int row = 0; row < count && !fault; row++)
        fault = fault_of_call(t.function, rows[row], t.expected[row]);
    return fault;
}

/* Runs T on each row, and then again and again under the timer.  */
static const char *fault_of_test(const test &t, const u64 (*rows)[INTEGER_ARGUMENTS], bool training)
{
    itimerval patience = {{0, 0}, {3, 0}};
    setitimer(ITIMER_VIRTUAL, &patience, nullptr);
    if (int signal = sigsetjmp(crashed, 1))
        return strsignal(signal);
    const char *fault = fault_on_rows(t, rows, training ? TRAINING_ROWS : ROWS);
    if (fault || training)
        return fault;
    interruptions_left = INTERRUPTIONS;
    interrupt_after(1000);
    while (interruptions_left > 0)
        if (fault_on_rows(t, rows, ROWS))
            return "it fails when the memory below sp is spoiled";
    return nullptr;
}

static bool has_word(char **argv, const char *word)
{
    while (*++argv)
        if (!strcmp(*argv, word))
            return true;
    return false;
}

int run_tests(const test *tests, const u64 (*rows)[INTEGER_ARGUMENTS], char **argv)
{
    bool training = has_word(argv, "train"), failed = false;
    wants_records = has_word(argv, "records");
    handle_signals();
    if (has_word(argv, "bti"))
        dl_iterate_phdr(enforce_bti, nullptr);
    for (; tests->name; tests++) {
        const char *fault = fault_of_test(*tests, rows, training);
        interruptions_left = 0;
        if (fault)
            dprintf(STDOUT_FILENO, "%s: %s\n", tests->name, fault);
        failed |= fault != nullptr;
    }
    dprintf(STDOUT_FILENO, "finished\n");
    /* Only `exit` writes a profile, and it runs code that has no landing pads.  */
    (training ? exit : _exit)(failed);
    __builtin_unreachable();
}
