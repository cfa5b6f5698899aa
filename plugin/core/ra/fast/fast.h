/* `fast': each unit has one home, which is a register or a slot.  */
#pragma once

#include "core/ra/model/model.h"

void ra_allocate_fast(const ra_problem *problem, ra_answer *answer, ra_host *host);
