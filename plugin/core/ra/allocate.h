/* The one door through which every allocator is called.  */
#pragma once

#include "core/ra/model/places.h"

extern const ra_allocator ra_fast, ra_best;

/* The allocator in the shared library at PATH, which stays loaded.  Otherwise null, and *ERROR says
   why.  */
const ra_allocator *ra_load_allocator(const char *path, const char **error, arena *pool);

/* Gives null if ANSWER is right.  Otherwise it says what is wrong, and may set *INSN and
   *VALUE.  */
typedef const char *ra_checker(const ra_problem *problem, const ra_answer *answer, insn_id *insn,
                               value_id *value, arena *pool);

typedef struct ra_request {
    const ra_allocator *allocator;
    ra_checker *check; /* May be null only for an allocator of ours.  */
    bool verify;       /* Check the invariants between phases.  */
    bool places;       /* Fill in the allocation's places.  */
    bool explain;      /* Those, and the answer's reasons too.  The decisions are the same.  */
    FILE *dump;        /* Where to show each phase and decision, or null.  */
} ra_request;

ra_allocation ra_allocate(const ra_problem *problem, const ra_request *request, arena *pool);
