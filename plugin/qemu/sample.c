#include "sample.h"

/* A long run leaves between half of this many windows and all of them, once they are thinned.  */
enum { MOST_WINDOWS = 4096 };

static void choose_next_window(struct trace *trace, uint64_t first_period)
{
    if (trace->windows++ == MOST_WINDOWS) {
        trace->windows = MOST_WINDOWS / 2;
        trace->doublings++;
    }
    uint64_t period = first_period << trace->doublings;
    trace->random = trace->random * 6364136223846793005U + 1442695040888963407U;
    uint64_t delay = (trace->random >> 33) % (period - WINDOW_LENGTH + 1);
    trace->window_end = trace->period_end + delay + WINDOW_LENGTH;
    trace->period_end += period;
    trace->has_opened = 0;
}

void sample_block(struct trace *trace, uint64_t first_period, uint32_t block, uint32_t instructions)
{
    while (trace->now >= trace->window_end)
        choose_next_window(trace, first_period);
    if (trace->now + WINDOW_LENGTH >= trace->window_end && trace->length < MAX_SAMPLES) {
        trace->samples[trace->length] =
            (struct sample){block, !trace->has_opened, trace->doublings};
        trace->length++;
        trace->has_opened = 1;
    }
    trace->now += instructions;
}
