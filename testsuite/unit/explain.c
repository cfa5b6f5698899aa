/* The account of an allocation, on random functions.  */
#include "unit.h"

#include "core/explain/account.h"
#include "core/ra/allocate.h"
#include "support/random_function.h"

enum { FUNCTIONS = 200 };

typedef void property(const ra_problem *fn, const ra_answer *plain, const ra_answer *answer,
                      const why_account *account);

static void holds_for_all(property *holds)
{
    arena pool = {0};
    for (uint64_t seed = 0; seed < FUNCTIONS; seed++, arena_reset(&pool)) {
        ra_problem fn = random_function(seed, &pool);
        const ra_allocator *allocator = seed % 4 ? &ra_best : &ra_fast;
        ra_allocation plain = ra_allocate(&fn, &(ra_request){.allocator = allocator}, &pool);
        ra_allocation answer = ra_allocate(&fn, &(ra_request){allocator, .explain = true}, &pool);
        float *frequency = ARENA_RAW(&pool, float, fn.graph.n_blocks);
        for (block_id b = 0; b < fn.graph.n_blocks; b++)
            frequency[b] = fn.blocks[b].frequency;
        why_account account =
            why_account_for(&answer, ARENA_ONES(&pool, value_id, fn.n_values), frequency, &pool);
        holds(&fn, &plain.answer, &answer.answer, &account);
    }
    arena_release(&pool);
}

static void same_answer(const ra_problem *fn, const ra_answer *plain, const ra_answer *answer,
                        const why_account *account)
{
    (void)account;
    assert_memory_equal(plain->regs, answer->regs, fn->n_operands);
    assert_memory_equal(plain->fate, answer->fate, fn->n_insns);
    assert_int_equal(plain->n_edits, answer->n_edits);
    for (uint32_t i = 0; i < plain->n_edits; i++) {
        const ra_edit *a = &plain->edits[i], *b = &answer->edits[i];
        assert_true(a->insn == b->insn && a->kind == b->kind && a->to == b->to &&
                    a->from == b->from && a->slot == b->slot);
    }
}

static bool destroys_registers(const ra_problem *fn, const ra_insn *insn)
{
    bool found = insn->clobbers;
    for (unsigned k = 0; k < insn->n_operands; k++) {
        const ra_operand *operand = &fn->operands[insn->first_operand + k];
        found |= operand->value < RA_REGS && operand->role & RA_WRITE;
    }
    return found;
}

static void true_reasons(const ra_problem *fn, const ra_answer *plain, const ra_answer *answer,
                         const why_account *account)
{
    (void)plain;
    uint32_t traffic = 0;
    VEC_EACH (event, account->events) {
        const ra_reason *reason = &event->reason;
        traffic += event->kind != RA_EDIT_MOVE;
        assert_true(event->kind == RA_EDIT_MOVE || reason->kind < RA_WHY_FIXED);
        if (reason->kind == RA_WHY_PRESSURE)
            assert_true(reason->needed > reason->available);
        if (reason->kind == RA_WHY_CLOBBER)
            assert_true(destroys_registers(fn, &fn->insns[reason->insn]));
        if (reason->kind == RA_WHY_FIXED)
            assert_int_not_equal(event->insn, NO_ID);
    }
    for (uint32_t i = 0; i < answer->n_edits; i++)
        traffic -= answer->edits[i].kind != RA_EDIT_MOVE;
    assert_int_equal(traffic, 0);
}

static void one_tenant(const ra_problem *fn, const ra_answer *plain, const ra_answer *answer,
                       const why_account *account)
{
    (void)plain;
    (void)answer;
    for (uint32_t point = 0; point < account->block_from[fn->graph.n_blocks]; point += 7) {
        const why_variable *tenant[RA_REGS] = {0};
        VEC_EACH (variable, account->variables)
            VEC_EACH (range, variable->ranges) {
                if (range->where.kind != RA_IN_REG || point < range->from || point >= range->to)
                    continue;
                assert_true(!tenant[range->where.index] || tenant[range->where.index] == variable);
                tenant[range->where.index] = variable;
            }
    }
}

#define PROPERTY_TEST(name, holds)                                                                 \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        holds_for_all(holds);                                                                      \
    }

PROPERTY_TEST(taking_notes_changes_no_decision, same_answer)
PROPERTY_TEST(every_spill_has_a_true_reason, true_reasons)
PROPERTY_TEST(a_register_holds_one_variable, one_tenant)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taking_notes_changes_no_decision),
        cmocka_unit_test(every_spill_has_a_true_reason),
        cmocka_unit_test(a_register_holds_one_variable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
