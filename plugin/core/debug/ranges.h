/* Decides where each variable's location changes, in one walk over the code in the order of its
   addresses.

   A variable keeps its location for as long as that is right.  It is looked at again only when it
   is assigned, when a place that its location names changes, or when a place comes to hold a value
   that it lacked.  Outside its scope no debugger asks for it, so there it only loses a location,
   and waits for the scope to be entered.  */
#pragma once

#include "core/debug/history.h"

/* From just before STEP on, VARIABLE has LOCATION, which may be VT_NONE.  */
typedef struct vt_note {
    vt_step_id step;
    vt_place variable;
    vt_id location;
} vt_note;

typedef struct vt_ranges {
    /* In the order of the code.  At one step, those that end a location come first.  */
    VEC(vt_note) notes;
    vt_id *arguments; /* The location of each one's value while its call lasts.  */
} vt_ranges;

vt_ranges vt_find_ranges(vt_history *history);
