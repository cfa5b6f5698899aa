/* Finds scratch registers to stand in for callee-saved ones where there is no frame.

       x19 <- x0                     x9 <- x0
       x0 <- [x19]                   x0 <- [x9]
       if (x0 == 0)        =>        if (x0 == 0)
           call                          prologue; x19 <- x9; call; x9 <- x19; epilogue
       [x19] <- x0                   [x9] <- x0

   A register has one stand-in for the whole function: if it can, one that it is copied from or to,
   so that the copy goes away.  */
#pragma once

#include "core/frame/plan.h"

/* Fills in PLAN's stand-ins for WANTED, the callee-saved registers that its frameless blocks and
   copies occupy.  Gives those for which there is none.  */
place_set frame_find_stand_ins(const frame_function *fn, const frame_layout *layout,
                               const place_set *live, place_set wanted, frame_plan *plan);
