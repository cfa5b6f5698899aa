/* Orders the instructions of each block for the pipeline.  */
#pragma once

#include "core/machine/mcode.h"

/* With MAY_RENAME a value may get another register so that it can be made sooner.  That needs
   liveness, and leaves it out of date.  */
void mc_schedule(mc_function *fn, bool may_rename);
