/* Which registers, by the names that the code had before renaming, do not hold what that code would
   have left in them.  Debug information must not show those.  REPLACED are the callee-saved
   registers that are renamed in the block.  */
#pragma once

#include "core/frame/plan.h"

place_set absent_on_entry(const frame_plan *plan, place_set replaced, place_set absent,
                          place_set live);
place_set absent_after(const frame_plan *plan, place_set replaced, place_set absent,
                       frame_effect effect, bool is_copy);
