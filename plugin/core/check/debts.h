/* Stores that the new program makes later than the old one.

       old    [r90] = op                   owes  (r90, fresh)
       new    x1 = op,  [x0] = x1          pays  (x0, x1)

   The stores of one instruction may be paid in any order, and on each way out of a branch.  */
#ifndef RTLBE_CHECK_DEBTS_H
#define RTLBE_CHECK_DEBTS_H

#include "core/check/allocation.h"

/* HINT is anything that a debt and its payment are likely to have in common.  */
typedef struct check_payment {
    check_value address, value;
    uintptr_t hint;
} check_payment;

typedef struct check_debt {
    uintptr_t hint;
    uint32_t number;
} check_debt;

/* What is owed at one point of the program.  A zeroed one is empty.  */
typedef VEC(check_debt) check_debts;

void check_owe(checker *c, check_debts *debts, check_payment owed);

/* Takes the debt that PAID most likely settles off DEBTS, of which there must be one, and gives
   what it asks for.  Only that the two are equal proves the choice right.  */
check_payment check_settle(checker *c, check_debts *debts, check_payment paid);

check_debts check_copy_debts(checker *c, const check_debts *debts);

#endif
