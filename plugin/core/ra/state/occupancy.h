/* Which registers are taken at each point, and by what.  */
#pragma once

#include "core/ra/state/state.h"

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
   more than LIMIT, or as soon as it meets one that is heavier than HEAVIEST.  */
bool ra_find_blockers(ra_state *s, const ra_bundle *bundle, unsigned index, bundle_id *blockers,
                      unsigned *count, unsigned limit, float heaviest);

/* The register in which a bundle other than BUNDLE has VAR at POINT, or RA_BANK_SIZE.  */
unsigned ra_holder_of(const ra_state *s, const ra_bundle *bundle, var_id var, ra_point point);

/* The registers of BANK that hold nothing at the points FROM up to TO, and are ours to change.  A
   clobber at FROM does not count: it is over by then.  */
ra_mask ra_spare_regs(const ra_state *s, unsigned bank, ra_point from, ra_point to);
