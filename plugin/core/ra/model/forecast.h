/* What an answer will cost once the later passes have worked on it.  `best' chooses among its answers by
   this.  It counts what the score counts, and also knows these things:

   the frame    A call, a slot or a save needs one.  It is set up where that runs least.
   saves        Two that are needed in the same blocks share an instruction.
   pairs        So do two loads or two stores of neighbouring slots.
   copies       One goes if its register still holds the value on the only way there.

   The result is a price for each run of each block, so that any frequencies can weigh it.  */
#pragma once

#include "core/cfg/dom.h"
#include "core/ra/model/model.h"

/* ANSWER is whole, and obeys the rules.  The problem's own frequencies place the frame and the saves.  */
const float *ra_forecast(const ra_problem *problem, const dom_tree *dominators,
                         const ra_answer *answer, arena *pool);
