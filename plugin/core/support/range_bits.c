#include "core/support/range_bits.h"

void range_bits_create(range_bits *set, uint32_t points, arena *pool)
{
    for (unsigned l = 0; l < RANGE_BITS_LEVELS; l++, points = points / RANGE_BITS_FAN + 1)
        set->level[l] = ARENA_ZERO(pool, uint64_t, points + RANGE_BITS_FAN);
}

void range_bits_set(range_bits *set, uint32_t from, uint32_t to, uint64_t bits)
{
    uint32_t last = to - 1;
    for (unsigned l = 0; l < RANGE_BITS_LEVELS; l++, from /= RANGE_BITS_FAN, last /= RANGE_BITS_FAN)
        for (size_t i = from; i <= last; i++)
            set->level[l][i] |= bits;
}

static uint64_t union_of(const uint64_t *words, size_t from, size_t to)
{
    uint64_t all = 0;
    for (size_t i = from; i < to; i++)
        all |= words[i];
    return all;
}

void range_bits_clear(range_bits *set, uint32_t from, uint32_t to, uint64_t bits)
{
    size_t first = from, last = to - 1;
    for (size_t i = first; i <= last; i++)
        set->level[0][i] &= ~bits;
    for (unsigned l = 1; l < RANGE_BITS_LEVELS; l++) {
        first /= RANGE_BITS_FAN;
        last /= RANGE_BITS_FAN;
        for (size_t i = first; i <= last; i++)
            set->level[l][i] =
                union_of(set->level[l - 1], i * RANGE_BITS_FAN, (i + 1) * RANGE_BITS_FAN);
    }
}

uint64_t range_bits_union(const range_bits *set, uint32_t from, uint32_t to)
{
    uint64_t all = 0;
    unsigned l = 0;
    for (; l + 1 < RANGE_BITS_LEVELS && to - from >= 2 * RANGE_BITS_FAN; l++) {
        size_t inner_from = (from + RANGE_BITS_FAN - 1) / RANGE_BITS_FAN,
               inner_to = to / RANGE_BITS_FAN;
        all |= union_of(set->level[l], from, inner_from * RANGE_BITS_FAN);
        all |= union_of(set->level[l], inner_to * RANGE_BITS_FAN, to);
        from = (uint32_t)inner_from;
        to = (uint32_t)inner_to;
    }
    return all | union_of(set->level[l], from, to);
}

uint32_t range_bits_find(const range_bits *set, uint32_t from, uint32_t to, uint64_t bits)
{
    /* Goes up a level at the end of a group of words, and down into a word that has one.  */
    for (unsigned l = 0; from < to;) {
        unsigned shift = l * RANGE_BITS_SHIFT;
        size_t start = from >> shift, end = (start | (RANGE_BITS_FAN - 1)) + 1, i = start;
        while (i < end && i << shift < to && !(set->level[l][i] & bits))
            i++;
        from = i == start ? from : (uint32_t)(i << shift);
        if (i == end)
            l += l + 1 < RANGE_BITS_LEVELS;
        else if (l-- == 0)
            break;
    }
    return from < to ? from : to;
}
