/* The one-walk allocator, for code in which every value can keep one register, as nearly all
   unoptimised code can.  It has no bundles, queue or eviction.

   step     An instruction, or the start of a block.  It reads at one point and writes at the next.
   local    A value that lives through one stretch of one block.
   global   Any other value.

   A survey notes where each value begins and ends.  One walk backwards then gives each local a
   register on reaching its beginning, when all that it could meet is known.  The few globals take
   what is left.  */
#pragma once

#include "core/ra/state/state.h"

/* Answers the problem of S, whose alternatives are chosen.  False, with S as it was, if some value
   would have to leave its register.  */
bool ra_walk(ra_state *s);

/* Fills in what follows from the answer that ra_walk gave.  */
void ra_publish_walk(const ra_state *s, ra_allocation *done, bool with_places);
