/* Sets of up to 32 small numbers, as the bits of a word.  */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Runs INDEX over the bits of MASK, lowest first.  */
#define MASK_EACH(index, mask)                                                                     \
    for (uint32_t index##_left = (mask), index;                                                    \
         index##_left && ((index) = (uint32_t)__builtin_ctz(index##_left), true);                  \
         index##_left &= index##_left - 1)
