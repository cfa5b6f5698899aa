/* The proof for the `vartrack' pass.  */
#pragma once

extern "C" {
#include "core/debug/history.h"
}

/* What the pass found, which the proof takes for hints and does not trust.  */
struct location_hints {
    const vt_history *history;
    uint32_t n_values;           /* Those that follow are locations.  */
    const tree *variables;       /* In the order of their places.  */
    rtx_insn *const *step_insns; /* Null for a step that no instruction takes.  */
};

/* Reports the first note that is wrong anywhere in its range.  The chain must still have its
   binds.  */
void prove_locations(const location_hints &hints);
