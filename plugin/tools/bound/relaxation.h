/* An integer program of which every right answer gives a solution that costs no more than its
   score.  So its least cost is a lower bound.  docs/rtlbe-ra.md has the argument.  */
#pragma once

#include "core/ra/model/model.h"
#include "tools/bound/program.h"

typedef struct bound_model {
    program program;
    bool
        is_thinned; /* To keep it small, it counts registers at fewer points, or in fewer blocks.  */
} bound_model;

bound_model bound_relax(const ra_problem *problem, uint32_t most_variables, arena *pool);
