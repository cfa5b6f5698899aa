/* Tells whether shrink-wrapping has missed something: a way through the function that makes no
   call, in a function that has no way through without the frame.  */
#pragma once

#include "core/frame/plan.h"

typedef struct why_framed {
    bool missed;
    /* The hottest block on such a way for which the plan needed the frame.  NO_ID if some such way
       needs it nowhere, and the plan still found no better place for it.  */
    block_id culprit;
} why_framed;

/* CALLS says by block whether it has a call that needs the frame.  With no PLAN, all is framed.  */
why_framed why_not_wrapped(const frame_function *fn, const frame_plan *plan, const bool *calls,
                           arena *pool);
