/* Making and dividing bundles, and keeping track of which of them holds each register.  */
#ifndef RTLBE_RA_BUNDLES_H
#define RTLBE_RA_BUNDLES_H

#include "core/ra/common/state.h"

/* A stretch of points that belongs to part PART of a divided bundle.  */
typedef struct ra_slice {
    ra_point from, to;
    uint32_t part;
} ra_slice;

typedef VEC(ra_slice) slice_vec;

static inline ra_bundle *bundle_at(const ra_state *s, bundle_id id)
{
    return &s->bundles.at[id];
}

/* How many registers above the bundle's own VAR lies.  */
static inline unsigned lane_in(const ra_state *s, const ra_bundle *bundle, var_id var)
{
    return s->vars.at[var].lane - bundle->lowest_lane;
}

/* Needs the hard registers marked.  */
void ra_find_tolls(ra_state *s);

/* What it costs other bundles that BUNDLE holds a register.  */
float ra_holding_price(const ra_state *s, const ra_bundle *bundle);

/* Replaces a bundle by N_PARTS + 1 new ones with consecutive numbers, and gives the first.  The
   last has all that SLICES, which are in order, leave over.  Any of them may be empty.  A slice
   begins at an odd point only where the bundle is written, and ends at one only where it is
   not.  */
bundle_id ra_divide(ra_state *s, bundle_id id, const slice_vec *slices, uint32_t n_parts);

/* Sends a bundle to memory, BY_CHOICE if a register was free but too dear.  Appends an essential
   bundle for each step that still needs a register.  */
void ra_spill(ra_state *s, bundle_id id, bool by_choice);

/* Declares the instruction of an essential bundle impossible.  */
void ra_give_up(ra_state *s, bundle_id id);

/* The registers at which a bundle, or all of its lanes over the points FROM up to TO, could
   start.  */
typedef struct ra_room {
    ra_mask free;    /* As things are.  */
    ra_mask movable; /* If other bundles made way.  */
} ra_room;

ra_room ra_room_for(const ra_state *s, const ra_bundle *bundle);
ra_room ra_room_between(const ra_state *s, const ra_bundle *bundle, ra_point from, ra_point to);

void ra_occupy(ra_state *s, bundle_id id, unsigned index);
void ra_vacate(ra_state *s, bundle_id id);

/* Appends the bundles that are in the way of BUNDLE at INDEX, each once.  Gives false if they are
   more than LIMIT.  */
bool ra_find_blockers(ra_state *s, const ra_bundle *bundle, unsigned index, bundle_id *blockers,
                      unsigned *count, unsigned limit);

/* The registers of BANK that hold nothing at the points FROM up to TO, and are ours to change.  A
   clobber at FROM does not count: it is over by then.  */
ra_mask ra_spare_regs(const ra_state *s, unsigned bank, ra_point from, ra_point to);

#endif
