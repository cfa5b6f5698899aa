/* Decides which blocks run with the frame, and which with each unit saved.

   Code goes on every edge whose ends differ: a prologue or a save on the way in, an epilogue or a
   restore on the way out.  So a function may have several prologues, and may take its frame down
   and carry on:

       prologue                     loop: if (rare) {
       loop: if (rare)        =>              prologue; call; epilogue
                 call                     }
       epilogue; return             return

   Each choice is a minimum cut of the flow graph, priced by frequency and by size.  */
#pragma once

#include "core/frame/function.h"

typedef struct frame_state {
    bool framed;
    /* The block is framed, and frameless predecessors go to a frameless copy of it instead.  Its
       successors are copied too, up to the exit.  */
    bool copied;
    bool returns;    /* Some path leads from the block to the exit.  */
    place_set needs; /* The places that forced the frame on the block.  */
    place_set saved; /* The part of the plan's SEPARATE that is saved during the block.  */
} frame_state;

typedef struct frame_plan {
    frame_state *blocks;
    place_set separate; /* The units that the prologue and the epilogue leave alone.  */
    /* The registers that take the slots of each of the layout's units.  An empty set ends them.  */
    place_set units[MAX_UNITS];
    place_set replaced; /* The registers that have a stand-in in frameless code.  */
    uint8_t stand_in[N_PLACES];
} frame_plan;

/* LIVE is from frame_find_live.  */
frame_plan frame_make_plan(const frame_function *fn, const frame_layout *layout,
                           const place_set *live, arena *pool);
