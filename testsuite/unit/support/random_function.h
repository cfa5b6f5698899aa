/* Random questions for the allocator, on a machine with few registers.  */
#ifndef RTLBE_RANDOM_FUNCTION_H
#define RTLBE_RANDOM_FUNCTION_H

#include "core/ra/model/model.h"
#include "random.h"

/* Has loops, irreducible ones too, calls, exception edges, branches with outputs, ties, early
   clobbers, tuples, parts of values, and values that are undefined on some paths.  Every
   instruction fits in the registers.  */
ra_problem random_function(uint64_t seed, arena *pool);

#endif
