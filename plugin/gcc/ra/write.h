/* Writes an allocation back into the RTL.  */
#pragma once

#include "gcc/ra/stack.h"

struct ra_writer {
    const reading *r;
    const ra_allocation *result;
    const stack_layout *stack;
    rtx *stored_names; /* By edit: a debug temporary for what it stores, or null.  May be null.  */
};

/* Points debug instructions and declarations at where their pseudos went.  Comes first, while the
   pseudos still are what they were.  */
void write_debug_locations(ra_writer *w);

/* The mode in which a register of BANK moves a unit of VALUE to or from SLOT.  */
machine_mode slot_mode(const ra_writer *w, value_id value, unsigned bank, unsigned width,
                       slot_id slot);

/* Rewrites the instructions and adds the edits.  */
void write_code(const ra_writer *w);
