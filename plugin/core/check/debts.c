#include "core/check/debts.h"

#include <assert.h>

#include "core/check/symbols.h"

/* A debt's address and value wait beyond any pseudo, where the proof can follow them.  */
static check_place place_of(uint32_t number, bool address)
{
    return check_at(CHECK_PSEUDOS, -(int64_t)CHECK_GRANULE * (2 * number + address + 1));
}

void check_owe(checker *c, check_debts *debts, check_payment owed)
{
    uint32_t number = debts->len ? VEC_LAST(*debts).number + 1 : 0;
    check_write(c, place_of(number, true), CHECK_GRANULE, owed.address);
    check_write(c, place_of(number, false), CHECK_GRANULE, owed.value);
    VEC_PUSH(c->pool, *debts, {owed.hint, number});
}

static check_payment asked_by(const checker *c, check_debt debt)
{
    return (check_payment){check_read(c, place_of(debt.number, true), CHECK_GRANULE),
                           check_read(c, place_of(debt.number, false), CHECK_GRANULE), debt.hint};
}

static unsigned likeness(check_payment owed, check_payment paid)
{
    return 2 * check_evident(owed.value, paid.value) + (owed.hint == paid.hint);
}

check_payment check_settle(checker *c, check_debts *debts, check_payment paid)
{
    assert(debts->len);
    check_debt *best = debts->at;
    VEC_EACH (debt, *debts)
        if (likeness(asked_by(c, *debt), paid) > likeness(asked_by(c, *best), paid))
            best = debt;
    check_payment owed = asked_by(c, *best);
    memmove(best, best + 1, (size_t)(&VEC_LAST(*debts) - best) * sizeof *best);
    debts->len--;
    return owed;
}

check_debts check_copy_debts(checker *c, const check_debts *debts)
{
    check_debts copy = {0};
    VEC_EACH (debt, *debts)
        VEC_PUSH(c->pool, copy, *debt);
    return copy;
}
