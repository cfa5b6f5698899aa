/* `fast': each unit has one home, which is a register or a slot.  */
#ifndef RTLBE_RA_FAST_H
#define RTLBE_RA_FAST_H

#include "core/ra/model/model.h"

void ra_allocate_fast(const ra_problem *problem, ra_answer *answer, ra_host *host);

#endif
