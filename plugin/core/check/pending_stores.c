#include "core/check/pending_stores.h"

#include <assert.h>

#include "core/check/symbols.h"

/* A pending store's address and value wait beyond any pseudo, where the proof can follow them.  */
static check_place place_of(uint32_t number, bool address)
{
    return check_at(CHECK_PSEUDOS, -(int64_t)CHECK_GRANULE * (2 * number + address + 1));
}

void check_expect_store(checker *c, check_pending_stores *pending, check_late_store expected)
{
    uint32_t number = pending->len ? VEC_LAST(*pending).number + 1 : 0;
    check_write(c, place_of(number, true), CHECK_GRANULE, expected.address);
    check_write(c, place_of(number, false), CHECK_GRANULE, expected.value);
    VEC_PUSH(c->pool, *pending, {expected.hint, number});
}

static check_late_store asked_by(const checker *c, check_pending_store store)
{
    return (check_late_store){check_read(c, place_of(store.number, true), CHECK_GRANULE),
                              check_read(c, place_of(store.number, false), CHECK_GRANULE),
                              store.hint};
}

static unsigned likeness(check_late_store expected, check_late_store made)
{
    return 2 * check_evident(expected.value, made.value) + (expected.hint == made.hint);
}

check_late_store check_match_store(checker *c, check_pending_stores *pending, check_late_store made)
{
    assert(pending->len);
    check_pending_store *best = pending->at;
    VEC_EACH (store, *pending)
        if (likeness(asked_by(c, *store), made) > likeness(asked_by(c, *best), made))
            best = store;
    check_late_store expected = asked_by(c, *best);
    memmove(best, best + 1, (size_t)(&VEC_LAST(*pending) - best) * sizeof *best);
    pending->len--;
    return expected;
}

check_pending_stores check_copy_pending(checker *c, const check_pending_stores *pending)
{
    check_pending_stores copy = {0};
    VEC_EACH (store, *pending)
        VEC_PUSH(c->pool, copy, *store);
    return copy;
}
