/* Chooses the order of a function's blocks, and the small tails that are worth copying.  */
#pragma once

#include <stdbool.h>

#include "core/cfg/graph.h"

typedef struct order_block {
    float frequency; /* For each call of the function.  */
    uint32_t size;   /* In instructions, without an unconditional jump at its end.  */
    bool is_cold;    /* It belongs to the cold partition.  */
    bool is_copyable;
    bool for_size;
} order_block;

typedef struct order_edge {
    float frequency;
    bool may_fall; /* It needs no instruction of its own if its ends are neighbours.  */
} order_edge;

typedef struct order_problem {
    cfg_graph graph;
    const order_block *blocks;
    const order_edge *edges;
    const block_id *present; /* The blocks in their present order.  The first stays first.  */
    uint32_t n_present;
    bool for_size;
    uint32_t largest_copy; /* In instructions.  */
} order_problem;

/* The blocks of PRESENT, with those in the first one's partition before the others.  */
block_id *order_blocks(const order_problem *problem, arena *pool);

/* The same, with no other change.  */
block_id *order_partitions(const order_problem *problem, arena *pool);

/* The edge that leaves FROM for TO is to get its own copy of LENGTH blocks: TO, and from there on
   each one's only successor.  */
typedef struct order_copy {
    block_id from, to;
    uint32_t length;
} order_copy;

typedef VEC(order_copy) order_copies;

/* The copies that save enough of the jumps that ORDER needs.  */
order_copies order_choose_copies(const order_problem *problem, const block_id *order, arena *pool);
