/* Numbers the names that the bound follows, and finds where each is needed.  demands.h has the
   vocabulary.  A constant has a name of its own, from which its instruction copies it: an answer
   may make it anywhere earlier.  */
#pragma once

#include "core/cfg/order.h"
#include "core/ra/model/model.h"
#include "core/support/bitset.h"

typedef uint32_t name_id;

typedef struct bound_names {
    const ra_problem *problem;
    uint32_t count;
    name_id *first;       /* By value, with one more at the end.  */
    name_id *of_constant; /* By instruction, or NO_ID.  */
    bool *needed;         /* By instruction: it has effects, or its result is needed.  */
    bitset_word **live_in, **live_out; /* By block.  */
} bound_names;

/* The names of an operand's first registers.  There may be more registers than names.  */
typedef struct name_run {
    name_id first;
    unsigned count;
} name_run;

/* False if the sets would be too large.  */
bool bound_find_names(const ra_problem *problem, const cfg_order *order, bound_names *names,
                      arena *pool);

name_run bound_names_of(const bound_names *names, const ra_operand *operand);

/* How many of the first names that the copy with these OPERANDS writes get those that it reads.  */
unsigned bound_copied_names(const bound_names *names, const ra_operand *operands);
