/* Does without a pseudo that is only another plus a constant, by having its readers use that other.
   The walk of `cse' notes the candidates, and they are rewritten once it has ended.

       p = s + 8                                  loop:  j = i               loop:
       call f            =>   call f                     i = i + 1     =>           i = i + 1
       x = [p + 4]            x = [s + 12]        use j                      use i - 1

   The other pseudo lives on only where this one did, so no point needs more registers than before.  */
#pragma once

#include "core/cfg/loops.h"
#include "core/ssa/numbering.h"

/* A zeroed one with FN and N set is ready.  */
typedef struct offset_finder {
    ex_function *fn;
    numbering *n;
    bool for_size;
    loop_forest loops;           /* Found when they are first needed.  */
    id_vec sum_in, first_sum_on; /* By variable: an index into SUMS, or NO_ID.  */
    VEC(struct offset_sum) sums;
    VEC(struct sum_reader) readers;
} offset_finder;

/* INSN has its final form, and is about to be committed.  */
void offsets_note(offset_finder *f, insn_id insn);

/* Leaves the assignments that nothing reads any longer.  */
void offsets_fold(offset_finder *f);
