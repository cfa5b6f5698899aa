/* Makes the constant part of an address once, before the loop.

                                      b = a + 1024
       loop:  t = a + i        =>     loop:
              x = [t + 1024]                 x = [b + i]  */
#pragma once

#include "core/ssa/loop_room.h"
#include "core/ssa/numbering.h"

/* An address that is BASE + INDEX * SCALE + OFFSET, where the base is set before the loop.  */
typedef struct base_use {
    insn_id insn;
    node_id address, index;
    var_id base;
    int64_t scale, offset;
    var_id sum; /* The variable that the address would no longer read.  */
} base_use;

typedef struct base_finder {
    ex_function *fn;
    numbering *n;
    loop_room *room;
    VEC(base_use) uses;
} base_finder;

/* Called during the walk, just before INSN is committed.  */
void bases_note(base_finder *f, insn_id insn);

void bases_make(base_finder *f);
