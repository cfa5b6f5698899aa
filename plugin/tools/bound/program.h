/* An integer program: the least cost of whole numbers, none negative, that obey linear rows.  */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "core/support/vec.h"

typedef uint32_t variable_id;

typedef struct program_term {
    variable_id variable;
    int factor;
} program_term;

/* The terms up to END, from where the row before ends, come to at most LIMIT.  */
typedef struct program_row {
    uint32_t end;
    int limit;
} program_row;

typedef struct program {
    arena *pool;
    VEC(double) costs; /* By variable.  */
    VEC(program_term) terms;
    VEC(program_row) rows;
    double fixed_cost;
} program;

variable_id program_variable(program *p, double cost);

/* Adds a term to the row that is being written.  */
void program_add(program *p, int factor, variable_id variable);

/* Ends that row.  An empty one is dropped.  */
void program_at_most(program *p, int limit);

/* In the LP format, which most solvers read.  It has no fixed cost but in a comment.  */
void program_write(const program *p, FILE *out);

typedef struct program_solution {
    double least;    /* No solution costs less.  */
    bool is_optimal; /* One costs this much.  */
    bool is_infeasible;
    const char *fault; /* Why the solver could not be run, or null.  */
} program_solution;

/* Runs CBC for about SECONDS of processor time, and for twice that at most.  */
program_solution program_solve(const program *p, unsigned seconds);
