/* Runs each caller that table.h lists, and prints the number of every one that went wrong.  */
#include <stdio.h>

#include "types.h"

#include "driving.h"

struct signature {
    void (*enter)(void), (**entered)(void), (*caller)(void);
    int arguments;
    unsigned char types[SLOTS]; /* The result's, and then the arguments'.  */
};

slot sent[SLOTS], received[SLOTS];
volatile long live_words[LIVE_WORDS], never;
volatile double live_floats[LIVE_FLOATS];
void *volatile escaped;

#include "table.h"

static const struct signature *current;
static int calls, failures;

static void fail(const char *what, int which)
{
    printf("signature %d: %s %d\n", (int)(current - signatures), what, which);
    failures++;
}

static int slot_of(int index)
{
    return index ? index - 1 : RESULT;
}

static void fill_slots(void)
{
    static unsigned long state = 1;
    for (int i = 0; i <= current->arguments; i++)
        for (int byte = 0; byte < SLOT_SIZE; byte++) {
            state = state * 6364136223846793005 + 1442695040888963407;
            sent[slot_of(i)].bytes[byte] = state >> 56 & masks[current->types[i]].bytes[byte];
            received[slot_of(i)].bytes[byte] = ~state >> 56;
        }
}

void compare_slots(void)
{
    for (int i = 0; i <= current->arguments; i++) {
        int difference = 0;
        for (int byte = 0; byte < SLOT_SIZE; byte++)
            difference |= (sent[slot_of(i)].bytes[byte] ^ received[slot_of(i)].bytes[byte]) &
                          masks[current->types[i]].bytes[byte];
        if (difference)
            fail("wrong value (0 is the result) at", i);
    }
    calls++;
    fill_slots();
}

static void run(void)
{
    for (int i = 0; i < LIVE_WORDS; i++)
        live_words[i] = live_floats[i % LIVE_FLOATS] = 1000 + i;
    calls = lost_registers = 0;
    fill_slots();
    *current->entered = current->caller;
    current->enter();
    for (int i = 0; i < LIVE_WORDS; i++)
        if (live_words[i] != 1000 + i ||
            (i >= LIVE_WORDS - LIVE_FLOATS && live_floats[i % LIVE_FLOATS] != 1000 + i))
            fail("the caller lost value", i);
    if (lost_registers)
        fail("registers lost:", lost_registers);
    if (calls != 3)
        fail("calls made:", calls);
}

int main(void)
{
    setbuf(stdout, NULL);
    make_masks();
    for (current = signatures; current->caller; current++)
        run();
    return failures != 0;
}
