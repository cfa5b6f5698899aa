/* Changes a problem so that an instruction asks less of a bank that is too small for it.

       asm ("" :: "rw" (a), ... 40 of them)   =>   30 general registers, and 10 vector ones

   Selection looks at one operand at a time, and so may want more of a bank than there is.  */
#pragma once

#include "core/ra/model/model.h"

/* Narrows the rules and alternatives of INSN to those that fit.  PROBLEM gets new arrays for that.
   False if there is nothing to narrow, or nothing that fits.  */
bool ra_ease(ra_problem *problem, insn_id insn, arena *pool);
