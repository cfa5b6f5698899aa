#include "core/support/range_max.h"

static uint32_t winner(const uint32_t *keys, uint32_t a, uint32_t b)
{
    return keys[a] > keys[b] || (keys[a] == keys[b] && a < b) ? a : b;
}

range_max range_max_build(const uint32_t *keys, uint32_t count, arena *pool)
{
    uint32_t *winners = ARENA_RAW(pool, uint32_t, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++)
        winners[count + i] = i;
    for (size_t node = count; node-- > 1;)
        winners[node] = winner(keys, winners[2 * node], winners[2 * node + 1]);
    return (range_max){keys, count, winners};
}

uint32_t range_max_find(const range_max *tree, uint32_t from, uint32_t to)
{
    uint32_t best = from;
    for (from += tree->count, to += tree->count; from < to; from /= 2, to /= 2) {
        if (from % 2)
            best = winner(tree->keys, best, tree->winners[from++]);
        if (to % 2)
            best = winner(tree->keys, best, tree->winners[--to]);
    }
    return best;
}
