/* An allocation as its user would see it.

   variable   What the allocator places as one: a unit of a value, with the copies joined to it.
   event      An instruction that is there only because of the allocation.
   reason     What stood in the allocator's way, as it noted when it decided.
   pressure   How many variables of a bank are live at a point.
   finding    The events of one variable that have one cause in one loop.

   Points number the moments of a function in the order of its code.  */
#pragma once

#include "core/cfg/loops.h"
#include "core/ra/model/places.h"

/* An instruction's points, or those of a block's start or end if INSN is NO_ID.  */
typedef struct why_stretch {
    uint32_t from, to;
    block_id block;
    insn_id insn;
    uint32_t pressure[RA_BANKS]; /* At its highest.  */
} why_stretch;

typedef struct why_variable {
    value_id value; /* The one to name it after.  */
    uint8_t bank, width;
    stay_vec ranges; /* In order of their starts.  */
} why_variable;

typedef struct why_event {
    ra_edit_kind kind;
    uint32_t variable, point;
    value_id value; /* Which of those in the variable is meant, or its first namesake.  */
    block_id block;
    insn_id insn; /* That it stands beside or in place of, or NO_ID.  */
    ra_location from, to;
    ra_reason reason;
    uint32_t obstacle; /* The point of the place that the reason names.  */
} why_event;

typedef struct why_finding {
    const why_event *hottest;
    const why_event *hottest_store; /* May be null.  */
    loop_id loop;                   /* Of the hottest.  */
    id_vec events;                  /* Indices into the account's.  */
    uint32_t count[RA_EDIT_REMAT + 1];
    float cost; /* The sum of the events' frequencies.  */
} why_finding;

/* The events of a loop, without those of its inner loops.  */
typedef struct why_loop {
    const why_finding *worst; /* Null if there are none.  */
    float runs[RA_EDIT_REMAT + 1];
    float cost;
} why_loop;

typedef struct why_account {
    const char *allocator; /* Its name.  */
    cfg_order order;
    loop_forest forest;
    const float *frequency;     /* By block.  */
    const uint32_t *block_from; /* By block, with one more at the end.  */
    VEC(why_stretch) stretches;
    VEC(why_variable) variables;
    VEC(why_event) events;
    VEC(why_finding) findings;
    why_loop *loops;
} why_account;

/* DONE was asked to explain.  NAMESAKE gives by value the first that has
   its name, or NO_ID if it has none.  FREQUENCY says by block how often it runs.  */
why_account why_account_for(const ra_allocation *done, const value_id *namesake,
                            const float *frequency, arena *pool);
