/* What the writes of a var say about it.  */
#ifndef RTLBE_RA_WRITES_H
#define RTLBE_RA_WRITES_H

#include "core/ra/common/state.h"

/* Sets VAR's write frequency, and its constant if it has one.  */
void ra_study_writes(const ra_state *s, ra_var *var);

#endif
