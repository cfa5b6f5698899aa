/* A function after register allocation, as far as the placing of its frame is concerned.

   A place is a register or a small piece of the frame's memory; the builder of the model numbers
   them.  A block is framed if it runs between a prologue and an epilogue.  A unit is one or two
   callee-saved registers that a single instruction saves, apart from the prologue.  */
#pragma once

#include <stdbool.h>

#include "core/cfg/order.h"

enum { N_PLACES = 128 };

typedef unsigned __int128 place_set __attribute__((aligned(ARENA_ALIGNMENT)));

static inline place_set place_bit(unsigned place)
{
    return (place_set)1 << place;
}

/* PLACES must not be empty.  */
static inline unsigned place_first(place_set places)
{
    return (uint64_t)places ? __builtin_ctzll((uint64_t)places)
                            : 64 + __builtin_ctzll((uint64_t)(places >> 64));
}

static inline unsigned place_count(place_set places)
{
    return __builtin_popcountll((uint64_t)places) + __builtin_popcountll((uint64_t)(places >> 64));
}

/* Runs the unsigned PLACE upwards over PLACES.  */
#define PLACE_EACH(place, places)                                                                  \
    for (place_set place##_left = (places); place##_left; place##_left &= place##_left - 1)        \
        for (unsigned place = place_first(place##_left); place != N_PLACES; place = N_PLACES)

/* What an instruction or a block does to places.  */
typedef struct frame_effect {
    place_set reads;  /* The value that they had before.  */
    place_set writes; /* In whole or in part.  */
    place_set kills;  /* Written whole.  */
    bool leaks;       /* Leaves something in the frame that no place stands for.  */
} frame_effect;

/* Makes FIRST the effect of FIRST followed by SECOND.  */
static inline void frame_effect_append(frame_effect *first, const frame_effect *second)
{
    first->reads |= second->reads & ~first->kills;
    first->writes |= second->writes;
    first->kills |= second->kills;
    first->leaks |= second->leaks;
}

typedef struct frame_insn {
    frame_effect effect;
    bool is_copy; /* From one register to another.  */
} frame_insn;

typedef struct frame_block {
    frame_effect effect;
    place_set peeks;              /* Read, but only if they hold something.  */
    place_set bound;              /* Registers for which no other would do.  */
    uint32_t first_insn, n_insns; /* None, in a block that uses the stack pointer.  */
    float frequency;              /* Runs for each call of the function.  */
    uint32_t size;                /* In instructions.  */
    bool copyable;
} frame_block;

typedef struct frame_edge {
    float frequency;
    bool sealed; /* No code can be put on it, and it cannot be redirected.  */
} frame_edge;

typedef struct frame_function {
    cfg_graph graph;
    cfg_order order;
    block_id exit; /* Like the entry it holds no code.  It reads what the caller may read.  */
    const frame_block *blocks;
    const frame_edge *edges;
    const frame_insn *insns;
    bool measured; /* The frequencies come from a profile, and are no guess.  */
    bool for_size;
} frame_function;

/* Callee-saved registers, and the scratch registers that could do their work.  */
typedef struct frame_family {
    place_set saved, scratch;
} frame_family;

enum { N_FAMILIES = 2, MAX_UNITS = N_PLACES };

/* The frame as the target has laid it out.  */
typedef struct frame_layout {
    place_set contents; /* Saved registers and memory: lost when the frame is taken down.  */
    place_set pointers; /* Other registers that only framed code may touch.  */
    place_set prologue_clobbers, epilogue_clobbers;
    uint32_t prologue_size, epilogue_size;
    bool lasts_to_exit; /* Only an exit may take the frame down.  */
    bool covers_loops;  /* No loop may run without it.  */
    frame_family families[N_FAMILIES];
    uint32_t n_units;
    place_set units[MAX_UNITS];
} frame_layout;

/* By block, the places whose values on entry some path reads.  */
place_set *frame_find_live(const frame_function *fn, arena *pool);

/* By block, the places that it touches, and those in which a value of the function's own is live
   across it.  */
const place_set *frame_find_occupied(const frame_function *fn, const place_set *live, arena *pool);
