/* The helpers of the public header.  */
#pragma once

#include "core/ra/model/model.h"

/* A host with every helper.  It must be the first member of an ra_state.  */
extern const ra_host ra_helpers;
