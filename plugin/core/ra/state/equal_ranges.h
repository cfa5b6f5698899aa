/* The ranges in which a copy has left a var and a hard register equal.  */
#pragma once

#include "core/ra/state/state.h"

/* Fills in the equal ranges of every leader.  */
void ra_find_equal_ranges(ra_state *s);
