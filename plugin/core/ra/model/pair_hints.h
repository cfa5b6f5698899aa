/* Finds loads, and stores, that a later pass could join into one instruction.

       a = [p]; b = f (a); c = [p + 8]

   It can if C's register is free from the first load on, and the allocator is told so.  */
#pragma once

#include "core/ra/model/model.h"

/* An instruction that accesses SIZE bytes at BASE plus OFFSET, or that adds OFFSET to BASE.  */
typedef struct ra_base_use {
    enum { BASE_LOADS, BASE_STORES, BASE_STEPS } kind;
    insn_id insn;
    uint32_t base; /* Any number that tells registers apart.  */
    int64_t offset, size;
} ra_base_use;

/* Sets the hints of INSNS from the COUNT USES of one block, which are in order.  */
void ra_find_pair_hints(ra_insn *insns, const ra_base_use *uses, uint32_t count);
