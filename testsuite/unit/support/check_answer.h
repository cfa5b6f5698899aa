/* Puts an allocator's answer before the checker.  Each function gives the first fault in words,
   or null.  */
#ifndef RTLBE_UNIT_CHECK_ANSWER_H
#define RTLBE_UNIT_CHECK_ANSWER_H

#include "core/ra/model/places.h"

/* Every operand obeys its rule, and every register is one that the allocator may use.  */
const char *check_answer_rules(const ra_problem *fn, const ra_allocation *answer, arena *pool);

/* Every operand holds its value on every path.  */
const char *check_answer_values(const ra_problem *fn, const ra_allocation *answer, arena *pool);

/* So does every place that ra_locate names for a value, after every instruction.  */
const char *check_answer_locations(const ra_problem *fn, const ra_allocation *answer, arena *pool);

/* Operands hold their values on one random path, run as a single block.  That takes no reasoning
   about the graph, and so can judge the checker's.  */
const char *check_answer_on_path(const ra_problem *fn, const ra_allocation *answer, uint64_t seed,
                                 arena *pool);

#endif
