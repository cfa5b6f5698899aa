/* What running the blocks leaves for the proof.  Private to the checker.  */
#pragma once

#include "core/check/allocation.h"

/* A hash table from numbers to indices.  A zeroed one is empty.  */
typedef struct check_map {
    struct check_map_entry *entries;
    uint32_t used, capacity;
} check_map;

/* Where MAP keeps the index for KEY, which is NO_ID at first.  Valid until the next call.  */
uint32_t *check_map_at(check_map *map, uint64_t key, arena *pool);

/* Stores, writers, destructions and edges are lists, newest first, that end in NO_ID.  */
typedef struct check_store {
    check_value value;
    uint32_t time, earlier;
    uint8_t start, size; /* Within the granule.  */
} check_store;

typedef struct check_writer {
    check_block block;
    uint32_t earlier;
} check_writer;

typedef struct check_destruction {
    check_registers registers;
    uint32_t kept, time, earlier;
} check_destruction;

typedef struct check_edge {
    check_block from;
    uint32_t earlier;
} check_edge;

typedef struct check_summary {
    uint64_t stored; /* A filter: a clear bit rules out the granules that hash to it.  */
    uint32_t edges, destructions;
    bool is_longjmp;
} check_summary;

typedef struct check_operation {
    check_value left, right;
    check_value constant; /* Of no width if there is none.  */
    uint32_t code, depth;
} check_operation;

typedef struct check_goal {
    check_value old_value, new_value;
    check_block block;
    uint32_t tag;
    uint32_t n_first, n_second; /* At the head of a choice, the sizes of its two groups.  */
} check_goal;

struct checker {
    arena *pool;
    check_block current;
    uint32_t clock;
    VEC(check_summary) blocks;
    VEC(check_edge) edges;
    VEC(check_store) stores;
    VEC(check_writer) writers;
    VEC(check_destruction) destructions;
    VEC(check_operation) operations;
    VEC(check_goal) goals;
    VEC(check_value) low_parts;
    check_map low_part_of;   /* By fresh value.  */
    check_map last_store;    /* By block and granule.  */
    check_map last_writer;   /* By granule, for pseudos and the frame.  */
    struct check_webs *webs; /* Null unless check_follow_webs has asked for them.  */
};

static inline check_value check_incoming(check_place place)
{
    return (check_value){0, place, CHECK_INCOMING, CHECK_GRANULE - place % CHECK_GRANULE};
}

/* Puts two values of BLOCK in one web, if webs are followed.  */
void check_join_values(checker *c, check_block block, check_value a, check_value b);

static inline bool check_is_register(check_place place)
{
    return place >> CHECK_SPACE_SHIFT <= CHECK_NEW_REGISTERS;
}

/* Appends to BLOCKS those that write the granule of PLACE, which is no register.  */
void check_list_writers(const checker *c, check_place place, id_vec *blocks);

/* What PLACE holds after as much of BLOCK as has been run.  */
check_value check_read_after(const checker *c, check_block block, check_place place,
                             unsigned width);

check_value check_gather_after(checker *c, check_block block, check_place place, unsigned width);

static inline bool check_is_pack(const checker *c, check_value value)
{
    return value.kind == CHECK_OPERATION && c->operations.at[value.id].code == CHECK_PACK;
}

/* The low WIDTH bytes of VALUE in older terms, if it came from check_widen.  Otherwise nothing.  */
check_value check_low_part(const checker *c, check_value value, unsigned width);

/* True if the two are evidently one value, and the new has every byte that the old defines.  */
bool check_evident(check_value old_value, check_value new_value);
