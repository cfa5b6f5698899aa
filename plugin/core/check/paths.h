/* Proves that two layouts of a function run the same instructions in the same order, on every path.

   Each layout is a graph of *steps*, as the text has them.  The two are walked side by side.  An
   unconditional jump is no step, a branch may be inverted, and one old step may have several
   copies.  */
#pragma once

#include <stdbool.h>

#include "core/support/vec.h"

typedef struct path_step {
    enum {
        PATH_ACTS,
        PATH_JUMPS,    /* To its only way.  */
        PATH_BRANCHES, /* Its ways are the taken one and the other.  */
        PATH_IS_GONE,  /* An old step that only chose a way, and that the new layout lacks.  */
        PATH_UNDEFINED,
    } kind;
    uint32_t first_way, n_ways;
} path_step;

typedef struct path_layout {
    VEC(path_step) steps;
    id_vec ways;  /* The steps that may come next.  */
    id_vec roots; /* The steps at which control may arrive from outside.  */
} path_layout;

typedef enum path_likeness { PATH_DIFFERENT, PATH_SAME, PATH_INVERTED } path_likeness;

typedef struct path_problem {
    path_layout old, now;
    path_likeness (*compare)(const struct path_problem *problem, uint32_t old, uint32_t now);
} path_problem;

/* Gives a new step at which the two part, or NO_ID.  */
uint32_t path_find_difference(path_problem *problem, arena *pool);
