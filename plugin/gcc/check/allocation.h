/* The allocation checker: proves that the allocated function computes what the original did.
   docs/checker.md says what is proved and what is trusted.  */
#ifndef RTLBE_GCC_RA_CHECK_H
#define RTLBE_GCC_RA_CHECK_H

#include "gcc/passes.h"

struct ra_check;

/* Remembers the current function.  Call it before anything is changed.  */
ra_check *ra_check_begin(void);

/* Compares the function with what OLD remembers, reports the first fault, and frees OLD.
   Call it with reload_completed set, the frame laid out and new blocks committed, but before the
   CFG is cleaned up.  The offsets from the soft frame pointer in [SPILL_LOW, SPILL_HIGH) hold all
   that the allocator put in the frame, and nothing else.  */
void ra_check_end(ra_check *old, poly_int64 spill_low, poly_int64 spill_high);

/* Frees OLD without checking anything.  */
void ra_check_abandon(ra_check *old);

#endif
