/* A word of bits for each point of a function, with the union over any range at hand.  Two levels
   of summaries make a long range as cheap to ask about as a short one.  */
#pragma once

#include <stdint.h>

#include "core/support/arena.h"

enum { RANGE_BITS_LEVELS = 3, RANGE_BITS_SHIFT = 5, RANGE_BITS_FAN = 1 << RANGE_BITS_SHIFT };

/* A zeroed one has no storage yet.  */
typedef struct range_bits {
    uint64_t *level[RANGE_BITS_LEVELS];
} range_bits;

void range_bits_create(range_bits *set, uint32_t points, arena *pool);

/* Each works on the points FROM up to TO.  */
void range_bits_set(range_bits *set, uint32_t from, uint32_t to, uint64_t bits);
void range_bits_clear(range_bits *set, uint32_t from, uint32_t to, uint64_t bits);
uint64_t range_bits_union(const range_bits *set, uint32_t from, uint32_t to);

/* The first of those points that has one of BITS, or TO.  */
uint32_t range_bits_find(const range_bits *set, uint32_t from, uint32_t to, uint64_t bits);
