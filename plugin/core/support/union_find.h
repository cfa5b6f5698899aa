/* Disjoint sets of numbers.  PARENT gives each number another of its set, or itself at the
   root.  */
#pragma once

#include <stdint.h>

static inline uint32_t find_root(uint32_t *parent, uint32_t node)
{
    while (parent[node] != node)
        node = parent[node] = parent[parent[node]];
    return node;
}
