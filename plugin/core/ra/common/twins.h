/* A var and a hard register are twins where a copy has left them equal.  */
#ifndef RTLBE_RA_TWINS_H
#define RTLBE_RA_TWINS_H

#include "core/ra/common/state.h"

/* Fills in the twins of every leader.  */
void ra_find_twins(ra_state *s);

#endif
