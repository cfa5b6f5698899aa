/* Dense sets of small numbers, as plain arrays of words.  */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/support/arena.h"

typedef uint64_t bitset_word;

static inline size_t bitset_words(size_t bits)
{
    return (bits + 63) / 64;
}

static inline bitset_word *bitset_new(arena *pool, size_t bits)
{
    return ARENA_ZERO(pool, bitset_word, bitset_words(bits));
}

static inline bool bitset_has(const bitset_word *set, size_t bit)
{
    return set[bit / 64] >> bit % 64 & 1;
}

static inline void bitset_add(bitset_word *set, size_t bit)
{
    set[bit / 64] |= (bitset_word)1 << bit % 64;
}

static inline void bitset_remove(bitset_word *set, size_t bit)
{
    set[bit / 64] &= ~((bitset_word)1 << bit % 64);
}
