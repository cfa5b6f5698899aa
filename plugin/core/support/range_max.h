/* Finds the greatest of any range of an array that never changes, in logarithmic time.  */
#pragma once

#include <stdint.h>

#include "core/support/arena.h"

typedef struct range_max {
    const uint32_t *keys;
    uint32_t count;
    uint32_t *winners; /* A tournament, whose leaves begin at COUNT.  */
} range_max;

range_max range_max_build(const uint32_t *keys, uint32_t count, arena *pool);

/* The first index from FROM up to TO that has the greatest key.  The range is not empty.  */
uint32_t range_max_find(const range_max *tree, uint32_t from, uint32_t to);
