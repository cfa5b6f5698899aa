/* Stores that the new program makes later than the old one.

       old    [r90] = op                   expects  (r90, fresh)
       new    x1 = op,  [x0] = x1          makes    (x0, x1)

   The stores of one instruction may be made in any order, and on each way out of a branch.  */
#pragma once

#include "core/check/allocation.h"

/* HINT is anything that the old store and the new one are likely to have in common.  */
typedef struct check_late_store {
    check_value address, value;
    uintptr_t hint;
} check_late_store;

typedef struct check_pending_store {
    uintptr_t hint;
    uint32_t number;
} check_pending_store;

/* The stores that are still expected at one point of the program.  A zeroed one is empty.  */
typedef VEC(check_pending_store) check_pending_stores;

void check_expect_store(checker *c, check_pending_stores *pending, check_late_store expected);

/* Removes from PENDING, which must not be empty, the store that MADE most resembles, and returns it.
   The choice is a guess: the caller must prove the two equal.  */
check_late_store check_match_store(checker *c, check_pending_stores *pending,
                                   check_late_store made);

check_pending_stores check_copy_pending(checker *c, const check_pending_stores *pending);
