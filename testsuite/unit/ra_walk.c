/* The one-walk allocator against the checker.  Few random functions can do without a spill, so each
   is thinned to as many of its instructions as one walk can take.  RTLBE_SEEDS="FIRST END" in the
   environment chooses other functions.  */
#include "unit.h"

#include <stdlib.h>

#include "core/ra/allocate.h"
#include "support/check_answer.h"
#include "support/random_function.h"

/* WHOLE with nothing left of each instruction that is not KEPT.  */
static ra_problem part_of(const ra_problem *whole, const bool *kept, arena *pool)
{
    ra_problem fn = *whole;
    ra_insn *insns = ARENA_RAW(pool, ra_insn, fn.n_insns);
    ra_operand *operands = ARENA_RAW(pool, ra_operand, fn.n_operands);
    fn.n_operands = 0;
    for (insn_id i = 0; i < fn.n_insns; i++) {
        const ra_insn *insn = &whole->insns[i];
        uint8_t kind = insn->kind == RA_INSN_BRANCH ? RA_INSN_BRANCH : RA_INSN_PLAIN;
        insns[i] = kept[i] ? *insn : (ra_insn){.alternatives = 1, .kind = kind};
        insns[i].first_operand = fn.n_operands;
        for (unsigned k = 0; k < insns[i].n_operands; k++)
            operands[fn.n_operands++] = ra_operands_of(whole, insn)[k];
    }
    fn.insns = insns;
    fn.operands = operands;
    return fn;
}

/* Keeps each instruction that leaves the function fit for the walk.  Those at the entry define
   every value, so they are tried last.  */
static ra_problem thin(const ra_problem *whole, arena *pool)
{
    bool *kept = ARENA_ZERO(pool, bool, whole->n_insns);
    arena scratch = {0};
    for (insn_id i = whole->n_insns; i-- > 0; arena_reset(&scratch)) {
        kept[i] = true;
        ra_problem fn = part_of(whole, kept, &scratch);
        ra_allocation done = ra_allocate(&fn, &(ra_request){.allocator = &ra_fast}, &scratch);
        kept[i] = !done.retreats && done.answer.impossible == NO_ID;
    }
    arena_release(&scratch);
    return part_of(whole, kept, pool);
}

/* Adds registers that survive calls.  */
static void widen(ra_problem *fn)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        fn->preserved[bank] |= 0xffffff & ~fn->allocatable[bank];
        fn->allocatable[bank] = 0xffffff;
    }
}

static void walks_soundly(void **state)
{
    (void)state;
    uint64_t seed = 0, end = 200, moves = 0, operands = 0;
    char *range = getenv("RTLBE_SEEDS");
    if (range) {
        seed = strtoull(range, &range, 10);
        end = strtoull(range, NULL, 10);
    }
    arena pool = {0};
    for (; seed < end; seed++, arena_reset(&pool)) {
        ra_problem fn = random_function(seed, &pool);
        if (seed % 2)
            widen(&fn);
        fn = thin(&fn, &pool);
        ra_allocation done = ra_allocate(&fn, &(ra_request){&ra_fast, .places = true}, &pool);
        assert_int_equal(done.retreats, 0);
        const char *fault = check_answer_rules(&fn, &done, &pool);
        fault = fault ? fault : check_answer_values(&fn, &done, &pool);
        if (!fault && seed % 8 < 2 && check_answer_locations(&fn, &done, &pool))
            fault = "a value is not where debug information is told";
        if (fault)
            fail_msg("seed %lu: %s", (unsigned long)seed, fault);
        moves += done.answer.n_edits;
        for (operand_id o = 0; o < fn.n_operands; o++)
            operands += done.answer.regs[o] != RA_NO_REG;
    }
    arena_release(&pool);
    assert_true(moves > 100 && operands > 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(walks_soundly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
