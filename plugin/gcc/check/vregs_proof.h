/* The checker of the vregs pass: proves that each rewritten term equals the original.  */
#pragma once

#include "gcc/passes.h"

struct vregs_check;

/* A walk calls VISIT with each piece of RTL that says where a declaration of the function is.  */
typedef void home_visitor(tree decl, rtx home, void *data);
typedef void home_walker(home_visitor *visit, void *data);

/* Remembers the current function, in the context's scratch memory.  */
vregs_check *vregs_check_begin(const pass_context *context, home_walker *walk);

/* Compares the function with what CHECK remembers, and reports the first fault.  */
void vregs_check_end(vregs_check *check, home_walker *walk);
