/* What the files of the vregs pass have in common.  */
#pragma once

#include "gcc/check/vregs_proof.h"

enum { VIRTUAL_COUNT = LAST_VIRTUAL_REGISTER - FIRST_VIRTUAL_REGISTER + 1 };

/* What a virtual register stands for.  */
struct meaning {
    rtx base;
    poly_int64 offset;
};

/* Fills in MEANINGS, in the order of the virtual registers, for the current function.  */
void vregs_define_meanings(meaning *meanings);

/* Calls VISIT with each piece of RTL that says where a declaration of the current function is.  */
void vregs_visit_homes(home_visitor *visit, void *data);
