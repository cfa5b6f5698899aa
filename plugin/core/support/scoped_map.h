/* A map from small numbers to indices, for a walk down a tree.  What is set at a node holds in its
   subtree, and is undone afterwards.  A zeroed one, once given a pool, maps every key to NO_ID.  */
#pragma once

#include "core/support/vec.h"

typedef struct scoped_entry {
    uint32_t key, old;
} scoped_entry;

typedef struct scoped_map {
    arena *pool;
    id_vec by_key;
    VEC(scoped_entry) log;
    id_vec marks; /* By depth: the log's length when the walk arrived there.  */
} scoped_map;

/* Moves on to the next node in preorder, which lies at DEPTH.  */
static inline void scoped_enter(scoped_map *map, uint32_t depth)
{
    if (depth < map->marks.len) {
        for (; map->log.len > map->marks.at[depth]; map->log.len--)
            map->by_key.at[VEC_LAST(map->log).key] = VEC_LAST(map->log).old;
        map->marks.len = depth;
    }
    VEC_PUSH(map->pool, map->marks, map->log.len);
}

static inline uint32_t scoped_get(const scoped_map *map, uint32_t key)
{
    return key < map->by_key.len ? map->by_key.at[key] : NO_ID;
}

static inline void scoped_set(scoped_map *map, uint32_t key, uint32_t value)
{
    if (key >= map->by_key.len) {
        VEC_RESERVE(map->pool, map->by_key, key + 64 - map->by_key.len);
        while (map->by_key.len < map->by_key.cap)
            map->by_key.at[map->by_key.len++] = NO_ID;
    }
    VEC_PUSH(map->pool, map->log, {key, map->by_key.at[key]});
    map->by_key.at[key] = value;
}
