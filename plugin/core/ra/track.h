/* A word of bits for each point of a function, with the union over any range at hand.  Two levels
   of summaries make a long range as cheap to ask about as a short one.  */
#ifndef RTLBE_RA_TRACK_H
#define RTLBE_RA_TRACK_H

#include <stdint.h>

#include "core/support/arena.h"

typedef uint32_t ra_point;

enum { TRACK_LEVELS = 3, TRACK_SHIFT = 5, TRACK_FAN = 1 << TRACK_SHIFT };

/* A zeroed track has no storage yet.  */
typedef struct ra_track {
    uint64_t *level[TRACK_LEVELS];
} ra_track;

void track_create(ra_track *track, ra_point points, arena *pool);

/* Each works on the points FROM up to TO.  */
void track_set(ra_track *track, ra_point from, ra_point to, uint64_t bits);
void track_clear(ra_track *track, ra_point from, ra_point to, uint64_t bits);
uint64_t track_union(const ra_track *track, ra_point from, ra_point to);

/* The first of those points that has one of BITS, or TO.  */
ra_point track_find(const ra_track *track, ra_point from, ra_point to, uint64_t bits);

#endif
