/* Moves computations up the dominator tree, to where they run less often.  The walk of `cse' notes
   the candidates, and they are moved once it has ended.  */
#pragma once

#include "core/ssa/cse.h"
#include "core/ssa/numbering.h"

typedef struct hoister hoister;

/* The early run moves only loads, and for size only values that several paths compute are moved.  */
hoister *hoister_new(ex_function *fn, numbering *n, const cse_work *work);

/* INSN has its final form, and is about to be committed.  If it computes a VALUE that no variable
   held, that is given, and otherwise NO_ID.  */
void hoister_note(hoister *h, insn_id insn, value_id value);

void hoister_finish(hoister *h);
