/* What the writes of a var say about it.  */
#pragma once

#include "core/ra/state/state.h"

/* Sets VAR's write frequency, and its constant if it has one.  */
void ra_study_writes(const ra_state *s, ra_var *var);
