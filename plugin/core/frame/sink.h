/* Moves instructions out of a block, down to the one successor that reads their result.

       x19 <- x0                   if (x1 == 0) return
       if (x1 == 0) return   =>    x19 <- x0
       call                        call

   The other paths no longer run them, and may then need no frame.  */
#pragma once

#include "core/frame/function.h"

typedef enum sink_kind {
    SINK_COMPUTES, /* Only sets a register from others.  */
    SINK_LOADS,    /* The same, but reads memory too.  */
    SINK_STAYS,    /* Cannot move, and writes no memory.  */
    SINK_STORES,   /* Cannot move, and may write memory.  */
    SINK_BARRIER   /* Nothing may move past it.  */
} sink_kind;

typedef struct sink_insn {
    frame_effect effect;
    sink_kind kind;
} sink_insn;

typedef struct sink_successor {
    place_set live;
    place_set welcome; /* An instruction may move here if it writes one of these.  */
} sink_successor;

/* The search of one block, from its end upwards.  */
typedef struct sink_search {
    sink_successor *successors;
    uint32_t n_successors;
    place_set wanted_loads; /* A load moves only if it writes one of these.  */
    place_set read_below, written_below;
    bool stored_below;
} sink_search;

enum { SINK_NOWHERE = -1, SINK_DEAD = -2 };

/* Takes the next instruction up, which is no barrier.  Gives the index of the successor to whose
   head it goes, SINK_NOWHERE if it stays, or SINK_DEAD if nothing reads its result.  */
int sink_choose(sink_search *search, const sink_insn *insn);
