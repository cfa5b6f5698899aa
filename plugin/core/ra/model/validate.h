/* What every allocator may assume of a problem.  The adapter makes only such problems, so this is
   asked of those that come from text.  Each function gives the fault in words, or null.  */
#pragma once

#include "core/ra/model/model.h"

const char *ra_shape_fault(const ra_view *shape);
const char *ra_alternative_fault(const ra_form *form, unsigned alternative);

/* These need every index in PROBLEM to be within its array.  */
const char *ra_insn_fault(const ra_problem *problem, block_id block, insn_id id);
const char *ra_edge_fault(const ra_problem *problem, edge_id id);
