/* What each phase promises the next.  */
#ifndef RTLBE_RA_INVARIANTS_H
#define RTLBE_RA_INVARIANTS_H

#include "core/ra/common/state.h"

/* Calls ra_fail unless the state is as its last phase should leave it.  Takes time in proportion to
   the function's length times its registers.  */
void ra_check_invariants(const ra_state *s);

#endif
