/* Puts the current function to the allocator that the arguments name.  */
#pragma once

#include "gcc/passes.h"
#include "gcc/ra/stack.h"

/* Reads the function into R, allocates it and lays out its frame.  An instruction that no answer
   can satisfy is rewritten, and that makes a new problem.  */
stack_layout decide(reading *r, legaliser *fixes, const pass_context *context);
