#include "core/frame/absence.h"

static place_set renamed(const frame_plan *plan, place_set replaced, place_set registers)
{
    place_set result = registers & ~replaced;
    PLACE_EACH (regno, registers & replaced)
        result |= place_bit(plan->stand_in[regno]);
    return result;
}

place_set absent_on_entry(const frame_plan *plan, place_set replaced, place_set absent,
                          place_set live)
{
    return (absent & ~(live & replaced)) | (renamed(plan, replaced, replaced) & ~live);
}

/* A write hides whatever else lives in the same physical register.  */
place_set absent_after(const frame_plan *plan, place_set replaced, place_set absent,
                       frame_effect effect, bool is_copy)
{
    place_set physical = renamed(plan, replaced, effect.writes);
    if (!is_copy || physical != renamed(plan, replaced, effect.reads)) {
        absent |= physical;
        PLACE_EACH (regno, replaced)
            absent |= physical & place_bit(plan->stand_in[regno]) ? place_bit(regno) : 0;
    }
    return absent & ~effect.writes;
}
