/* What an instruction's alternatives leave open, as far as banks go.  */
#pragma once

#include "tools/bound/demands.h"

/* True if the instruction overwrites the register of INPUT however it is done.  */
bool bound_is_always_tied(const ra_problem *problem, const ra_insn *insn, const ra_operand *input);

/* Completes the last step of FOUND, which is that of INSN: gives it its ways and its demands their
   banks, and counts the penalty that no way escapes.  */
void bound_find_ways(const ra_problem *problem, const ra_insn *insn, float frequency,
                     bound_demands *found, arena *pool);
