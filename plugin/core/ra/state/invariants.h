/* What each phase promises the next.  */
#pragma once

#include "core/ra/state/state.h"

/* Calls ra_fail unless the state is as its last phase should leave it.  Takes time in proportion to
   the function's length times its registers.  */
void ra_check_invariants(const ra_state *s);
