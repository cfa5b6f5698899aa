/* Seeded random numbers for the property tests.  */
#ifndef RTLBE_UNIT_RANDOM_H
#define RTLBE_UNIT_RANDOM_H

#include <stdint.h>

/* Advances *STATE, and gives a number below LIMIT.  */
static inline uint32_t random_below(uint64_t *state, uint32_t limit)
{
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return (uint32_t)((*state >> 32) * limit >> 32);
}

#endif
