/* Checks an allocator's answer against its problem.  The problem is trusted, and nothing in the
   answer is, except that its arrays are null or as long as they should be.  */
#pragma once

#include "rtlbe/allocator.h"

#include "core/support/arena.h"

/* Gives null if ANSWER is right.  Otherwise it words the first fault of either kind below, and
   leaves the caller to name *INSN and *VALUE, each of which may be RA_NO_ID.  */
const char *check_answer(const ra_problem *problem, const ra_answer *answer, ra_id *insn,
                         ra_id *value, arena *pool);

/* MESSAGE is null if there is no fault.  */
typedef struct check_fault {
    const char *message;
    ra_id block, insn, value;
} check_fault;

/* Each instruction and each edit can be written as the answer says.  */
check_fault check_rules_obeyed(const ra_problem *problem, const ra_answer *answer, arena *pool);

/* A register, a slot, or the constant that an instruction gives.  */
typedef struct check_location {
    enum { CHECK_NOWHERE, CHECK_IN_REG, CHECK_IN_SLOT, CHECK_CONSTANT } kind;
    unsigned width;
    ra_id index;
} check_location;

/* What has been derived from an answer, to be proved with it.  Any part may be null.  */
typedef struct check_extras {
    const void *data;
    /* General registers that may be overwritten just before a kept instruction or an edit.  */
    ra_mask (*spare_before)(const void *data, ra_id insn);
    ra_mask (*spare_at)(const void *data, uint32_t edit);
    /* Where a unit is after INSN and its edits, or those at the start of BLOCK for RA_NO_ID.  */
    check_location (*locate)(const void *data, ra_id value, unsigned unit, ra_id block, ra_id insn);
    unsigned (*bank_of)(const void *data, ra_id value);
    /* Only these edges from the entry are run, as a single block.  That takes no reasoning about
       the graph, and so can judge the proof.  */
    const ra_id *path;
    uint32_t path_length;
} check_extras;

/* Every operand holds its value on every path.  The answer's indices must be in range, as they
   are if it keeps the rules.  EXTRAS may be null.  */
check_fault check_values_held(const ra_problem *problem, const ra_answer *answer,
                              const check_extras *extras, arena *pool);
