/* Removes redundant computations from a function before allocation.  */
#pragma once

#include "core/ssa/exprs.h"

typedef struct cse_work {
    /* How far a value is reused.  */
    enum { CSE_BLOCK, CSE_EXTENDED_BLOCK, CSE_FUNCTION } reach;
    /* The instructions have been combined.  Before that, what could become part of an address is
       not shared, since a computation with two readers is folded into neither.  */
    bool is_late;
    bool hoists;
    bool for_size;
} cse_work;

void cse_run(ex_function *fn, const cse_work *work);
