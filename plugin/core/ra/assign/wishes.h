/* A wish marks a register over some points, so that a bundle with no reason to take it leaves it to one
   that has.  */
#pragma once

#include "core/ra/state/occupancy.h"

/* Wishes for the hard registers that bundles are copied to or from.  */
void ra_note_wishes(ra_state *s);

void ra_add_wish(ra_state *s, unsigned bank, ra_segment where, ra_mask regs);

/* The registers at which BUNDLE would meet a wish.  */
ra_mask ra_wanted_by_others(const ra_state *s, const ra_bundle *bundle);
