/* Samples the blocks that one thread runs, as short windows that are spread evenly over its run.

   One window falls at random in each period, so that no loop can keep step with them.  The length
   of the run is not known beforehand, so the period doubles whenever there are enough windows.  The
   reader thins out the earlier ones to match the last period.  */
#pragma once

#include <stdint.h>

enum { WINDOW_LENGTH = 150, MAX_SAMPLES = 1 << 24 };

/* A block that ran in a window.  */
struct sample {
    uint32_t block;
    uint16_t opens_window, doublings;
};

/* All zero at the start.  Its moments are counts of instructions.  */
struct trace {
    uint64_t length;
    struct sample samples[MAX_SAMPLES];
    uint64_t now, window_end, period_end, random;
    uint16_t windows, doublings, has_opened;
};

/* FIRST_PERIOD is at least WINDOW_LENGTH.  */
void sample_block(struct trace *trace, uint64_t first_period, uint32_t block,
                  uint32_t instructions);
