/* Making and dividing bundles.  */
#pragma once

#include "core/ra/state/occupancy.h"

/* A stretch of points that belongs to part PART of a divided bundle.  */
typedef struct ra_slice {
    ra_point from, to;
    uint32_t part;
} ra_slice;

typedef VEC(ra_slice) slice_vec;

/* Needs the hard registers marked.  */
void ra_find_pressure_costs(ra_state *s);

/* What it costs other bundles that BUNDLE holds a register.  */
float ra_holding_price(const ra_state *s, const ra_bundle *bundle);

/* Replaces a bundle by N_PARTS + 1 new ones with consecutive numbers, and gives the first.  The
   last has all that SLICES, which are in order, leave over.  Any of them may be empty.  A slice
   begins at an odd point only where the bundle is written, and ends at one only where it is
   not.  */
bundle_id ra_divide(ra_state *s, bundle_id id, const slice_vec *slices, uint32_t n_parts);

/* Replaces two bundles of one segment each, which are of one var and have no register, by one that
   runs from the first to the second.  */
bundle_id ra_join(ra_state *s, bundle_id first, bundle_id second);

/* Sends a bundle to memory, BY_CHOICE if a register was free but too dear.  Appends an essential
   bundle for each step that still needs a register.  */
void ra_spill(ra_state *s, bundle_id id, bool by_choice);

/* Declares the instruction of an essential bundle impossible.  */
void ra_give_up(ra_state *s, bundle_id id);
