/* What the core decides for the adapter: constraints, pair hints and the reach of a frame.  */
#include "unit.h"

#include "core/frame/reach.h"
#include "core/ra/model/constraints.h"
#include "core/ra/model/pair_hints.h"
#include "core/support/range_max.h"
#include "support/random.h"

static constraint_letter look_up(const char *text)
{
    letter_kind kind = *text == 'r'   ? LETTER_REGISTER
                       : *text == 'm' ? LETTER_ANY_MEMORY
                       : *text == 'U' ? LETTER_MEMORY
                       : *text == 'X' ? LETTER_ANYTHING
                                      : LETTER_CONSTANT;
    return (constraint_letter){
        kind, (unsigned)*text, *text == 'U' ? 3 : 1, {*text == 'r' ? 0xff : 0}};
}

static void constraints_become_rules_and_sets(void **state)
{
    (void)state;
    arena pool = {0};
    const pattern_facts *facts = decode_constraints(
        (const char *[]){"=&r,Umr,?r", "%0,0,!rZ", "g,#r,"}, 3, 3, look_up, &pool);
    const ra_rule *rules = facts->form.rules;
    const operand_facts *ops = facts->operands;
    assert_true(rules[0].early && rules[1].tie == 0 && rules[1].regs[RA_GENERAL] == 0xff);
    assert_true(facts->form.commutative == 1 && facts->intricate == 3);
    assert_true(facts->form.penalties[0] == 0 && facts->form.penalties[2] == 42);
    assert_true(ops[0].is_output && !ops[0].is_input && ops[0].reg == 5 &&
                ops[0].some_memory == 2 && !ops[0].any_memory);
    assert_true(ops[1].reg == 5 && ops[1].memory_tests.at[0].alternatives == 2 &&
                ops[1].letters.len == 2);
    assert_true(ops[2].reg == 1 && ops[2].any_memory == 1 && ops[2].anything == 4 &&
                ops[2].irregular == 3);
    arena_release(&pool);
}

static void accesses_pair_across_a_step_but_not_a_call(void **state)
{
    (void)state;
    const ra_clobbers call = {0};
    ra_insn insns[8] = {[6] = {.clobbers = &call}};
    const ra_base_use uses[] = {{BASE_LOADS, 0, 1, 0, 8},  {BASE_STEPS, 1, 1, 8, 0},
                                {BASE_LOADS, 2, 1, 0, 8},  {BASE_STORES, 3, 2, 4, 4},
                                {BASE_STORES, 5, 2, 0, 4}, {BASE_STORES, 7, 2, -4, 4}};
    ra_find_pair_hints(insns, uses, 6);
    for (int i = 0; i < 8; i++)
        assert_int_equal(insns[i].pair_hint, i == 2 ? -2 : i == 3 ? 2 : 0);
}

/* The mode is the reach.  */
static bool reaches(stack_access access, stack_offset offset)
{
    return !offset.scalable && offset.fixed >= 0 && offset.fixed < access.mode;
}

static void far_sites_share_an_anchor_where_they_can(void **state)
{
    (void)state;
    const stack_access pair = {state, 512, 0};
    const stack_site sites[] = {{0, false, false, pair, {0x2000, 0}},
                                {0, false, false, pair, {0x2008, 0}},
                                {0, true, false, pair, {0, 16}}};
    stack_insn insn = {reaches, sites, 3, 0, {0x110, 0}, {0x9000, 0}};
    stack_route routes[3] = {0};
    assert_false(stack_is_near(&insn));
    assert_true(stack_find_routes(&insn, 0x30, routes));
    assert_true(routes[0].reg == 4 && routes[0].sets_up && routes[1].reg == 4 &&
                !routes[1].sets_up);
    assert_true(routes[2].reg == 5 && routes[2].anchor.fixed == 0x9000 &&
                routes[2].anchor.scalable == 16);
    assert_false(stack_find_routes(&insn, 0x10, routes));
}

static void addends_sum_to_their_offset(void **state)
{
    (void)state;
    stack_offset left = {-0x12345, 16 * 40 + 2};
    const stack_offset expected[] = {{-0x12000, 0}, {-0x345, 0}, {0, 2}, {0, 16 * 31}, {0, 16 * 9}};
    for (unsigned i = 0; i < 5; i++) {
        stack_offset addend = stack_first_addend(left);
        assert_memory_equal(&addend, &expected[i], sizeof addend);
        left = stack_plus(left, addend, -1);
    }
    assert_true(!left.fixed && !left.scalable);
}

static void a_range_gives_its_first_greatest(void **state)
{
    (void)state;
    enum { COUNT = 37 };
    uint32_t keys[COUNT];
    uint64_t seed = 1;
    arena pool = {0};
    for (uint32_t i = 0; i < COUNT; i++)
        keys[i] = random_below(&seed, 9);
    range_max tree = range_max_build(keys, COUNT, &pool);
    for (uint32_t from = 0; from < COUNT; from++)
        for (uint32_t last = from, best = from; last < COUNT; last++) {
            best = keys[last] > keys[best] ? last : best;
            assert_int_equal(range_max_find(&tree, from, last + 1), best);
        }
    arena_release(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constraints_become_rules_and_sets),
        cmocka_unit_test(accesses_pair_across_a_step_but_not_a_call),
        cmocka_unit_test(far_sites_share_an_anchor_where_they_can),
        cmocka_unit_test(addends_sum_to_their_offset),
        cmocka_unit_test(a_range_gives_its_first_greatest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
