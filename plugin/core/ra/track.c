#include "core/ra/track.h"

void track_create(ra_track *track, ra_point points, arena *pool)
{
    for (unsigned l = 0; l < TRACK_LEVELS; l++, points = points / TRACK_FAN + 1)
        track->level[l] = ARENA_ZERO(pool, uint64_t, points + TRACK_FAN);
}

void track_set(ra_track *track, ra_point from, ra_point to, uint64_t bits)
{
    ra_point last = to - 1;
    for (unsigned l = 0; l < TRACK_LEVELS; l++, from /= TRACK_FAN, last /= TRACK_FAN)
        for (size_t i = from; i <= last; i++)
            track->level[l][i] |= bits;
}

static uint64_t union_of(const uint64_t *words, size_t from, size_t to)
{
    uint64_t all = 0;
    for (size_t i = from; i < to; i++)
        all |= words[i];
    return all;
}

void track_clear(ra_track *track, ra_point from, ra_point to, uint64_t bits)
{
    size_t first = from, last = to - 1;
    for (size_t i = first; i <= last; i++)
        track->level[0][i] &= ~bits;
    for (unsigned l = 1; l < TRACK_LEVELS; l++) {
        first /= TRACK_FAN;
        last /= TRACK_FAN;
        for (size_t i = first; i <= last; i++)
            track->level[l][i] = union_of(track->level[l - 1], i * TRACK_FAN, (i + 1) * TRACK_FAN);
    }
}

uint64_t track_union(const ra_track *track, ra_point from, ra_point to)
{
    uint64_t all = 0;
    unsigned l = 0;
    for (; l + 1 < TRACK_LEVELS && to - from >= 2 * TRACK_FAN; l++) {
        size_t inner_from = (from + TRACK_FAN - 1) / TRACK_FAN, inner_to = to / TRACK_FAN;
        all |= union_of(track->level[l], from, inner_from * TRACK_FAN);
        all |= union_of(track->level[l], inner_to * TRACK_FAN, to);
        from = (ra_point)inner_from;
        to = (ra_point)inner_to;
    }
    return all | union_of(track->level[l], from, to);
}

ra_point track_find(const ra_track *track, ra_point from, ra_point to, uint64_t bits)
{
    /* Goes up a level at the end of a group of words, and down into a word that has one.  */
    for (unsigned l = 0; from < to;) {
        unsigned shift = l * TRACK_SHIFT;
        size_t start = from >> shift, end = (start | (TRACK_FAN - 1)) + 1, i = start;
        while (i < end && i << shift < to && !(track->level[l][i] & bits))
            i++;
        from = i == start ? from : (ra_point)(i << shift);
        if (i == end)
            l += l + 1 < TRACK_LEVELS;
        else if (l-- == 0)
            break;
    }
    return from < to ? from : to;
}
