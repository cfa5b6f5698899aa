/* Loads before a loop what each of its turns would load afresh.  Unrolling an inner loop leaves such
   loads, and GCC's pass for invariants moves only those from read-only memory.

                                      t = [taps + 4]
       loop:  c = [taps + 4]   =>     loop:  c = t
              [out] = ...                    [out] = ...  */
#pragma once

#include "core/ssa/loop_room.h"
#include "core/ssa/numbering.h"

typedef struct load_finder {
    ex_function *fn;
    numbering *n;
    loop_room *room;
    struct loop_memory *loops; /* Null until the first candidate.  */
    id_vec found;              /* Instructions.  */
} load_finder;

/* INSN only loads, has its final form, and is about to be committed.  True if loads_hoist may move
   it: it finds the same on each turn of its loop, and runs whenever the loop is entered.  */
bool loads_note(load_finder *f, insn_id insn);

void loads_hoist(load_finder *f);
