/* Runs each pair that table.h lists, on a small stack, and prints every one that went wrong.  */
#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "types.h"

#include "driving.h"

enum { RUNS = 4, STACK_SIZE = 256 << 10, GUARD_SIZE = 128 << 10 };

/* A chain of so many tail calls, and the constant that each parameter must hold at its end.  */
struct chain {
    long calls;
    int parameters;
    unsigned char expected[SLOTS];
};

struct pair {
    int number;
    void (*enter)(void), (**entered)(void), (*caller)(void);
    int constants;
    unsigned char types[MOST_CONSTANTS]; /* The first constant is the result.  */
    struct chain chains[RUNS];           /* The first has no tail call.  */
};

slot constants[MOST_CONSTANTS], received[SLOTS];
long calls_left;
void *last_frame;
volatile long never;

#include "table.h"

static const struct pair *current;
static int failures;

static void fail(const struct chain *chain, const char *what, long which)
{
    printf("pair %d after %ld calls: %s %ld\n", current->number, chain->calls, what, which);
    failures++;
}

static void fill_constants(void)
{
    static unsigned long state = 1;
    for (int i = 0; i < current->constants; i++)
        for (int byte = 0; byte < SLOT_SIZE; byte++) {
            state = state * 6364136223846793005 + 1442695040888963407;
            constants[i].bytes[byte] = state >> 56 & masks[current->types[i]].bytes[byte];
        }
}

static bool holds(int place, int constant)
{
    int difference = 0;
    for (int byte = 0; byte < SLOT_SIZE; byte++)
        difference |= (constants[constant].bytes[byte] ^ received[place].bytes[byte]) &
                      masks[current->types[constant]].bytes[byte];
    return !difference;
}

/* Gives the address of the frame in which CHAIN ends.  */
static void *run_chain(const struct chain *chain)
{
    fill_constants();
    calls_left = chain->calls;
    lost_registers = 0;
    *current->entered = current->caller;
    current->enter();
    if (calls_left != -1)
        fail(chain, "calls left:", calls_left + 1);
    if (!holds(RESULT, 0))
        fail(chain, "wrong result of type", current->types[0]);
    for (int i = 0; i < chain->parameters; i++)
        if (!holds(i, chain->expected[i]))
            fail(chain, "wrong parameter", i);
    if (lost_registers)
        fail(chain, "registers lost:", lost_registers);
    return last_frame;
}

static void run_pairs(void)
{
    for (current = pairs; current->caller; current++) {
        char *frames[RUNS];
        for (int i = 0; i < RUNS; i++)
            if ((frames[i] = run_chain(&current->chains[i])) != frames[0])
                fail(&current->chains[i], "the stack grew by", frames[0] - frames[i]);
    }
}

int main(void)
{
    setbuf(stdout, NULL);
    make_masks();
    char *guard =
        mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ucontext_t home, small;
    if (mprotect(guard + GUARD_SIZE, STACK_SIZE, PROT_READ | PROT_WRITE) || getcontext(&small))
        return 2;
    small.uc_stack = (stack_t){.ss_sp = guard + GUARD_SIZE, .ss_size = STACK_SIZE};
    small.uc_link = &home;
    makecontext(&small, run_pairs, 0);
    return swapcontext(&home, &small) || failures || current->caller;
}
