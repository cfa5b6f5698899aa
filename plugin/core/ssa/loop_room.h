/* Estimates how many more integers each loop can keep in registers.  */
#pragma once

#include "core/cfg/loops.h"
#include "core/ssa/exprs.h"

typedef struct loop_room {
    const ex_function *fn;
    const cfg_order *order;
    loop_forest loops;
    int32_t *spare; /* By loop.  Null until it is first needed.  */
} loop_room;

/* Takes a register throughout LOOP, if it has one to spare.  */
bool loop_room_take(loop_room *room, loop_id loop);
