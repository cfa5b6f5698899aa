/* The registers of preserve_none's arguments, and those of a prologue's temporaries.  */
#include "unit.h"

#include "core/abi/argument_copies.h"
#include "core/abi/scratch.h"

#define X(n) (UINT32_C(1) << (n))

static const abi_argument WORD = {1, false}, PAIR = {2, false}, BYTE = {1, true};

static abi_registers after_words(unsigned count)
{
    abi_registers taken = 0;
    while (count--)
        abi_place_argument(WORD, &taken);
    return taken;
}

static void a_pair_skips_the_registers_of_narrow_arguments(void **state)
{
    (void)state;
    abi_registers taken = after_words(8);
    assert_int_equal(abi_place_argument(BYTE, &taken).registers[0], 0);
    abi_place pair = abi_place_argument(PAIR, &taken);
    assert_int_equal(pair.registers[0], 28);
    assert_int_equal(pair.registers[1], 1);
}

static void a_narrow_argument_goes_on_the_stack_after_x7(void **state)
{
    (void)state;
    abi_registers taken = after_words(17);
    assert_int_equal(abi_place_argument(BYTE, &taken).count, 0);
    assert_int_equal(abi_place_argument(WORD, &taken).registers[0], 10);
}

static void the_last_register_takes_half_a_pair(void **state)
{
    (void)state;
    abi_registers taken = after_words(23);
    abi_place pair = abi_place_argument(PAIR, &taken);
    assert_int_equal(pair.count, 1);
    assert_int_equal(pair.registers[0], 15);
    assert_int_equal(taken, abi_argument_registers());
}

static void only_temporaries_that_overlap_need_two_registers(void **state)
{
    (void)state;
    scratch_step steps[] = {{.writes = X(12)},
                            {.reads = X(12)},
                            {.writes = X(13)},
                            {.writes = X(11)},
                            {.reads = X(11) | X(13), .writes = X(13)},
                            {.reads = X(13)}};
    assert_false(scratch_rename(steps, 6, X(16)));
    assert_true(scratch_rename(steps, 6, X(16) | X(17)));
    assert_int_equal(steps[1].renamed[12], 16);
    assert_int_equal(steps[4].renamed[11], 17);
    assert_int_equal(steps[5].renamed[13], 16);
}

static void an_aligned_copy_is_left_for_the_argument_that_needs_it(void **state)
{
    (void)state;
    abi_copy owned[] = {{32, 16, false}, {48, 8, false}, {64, 16, true}};
    abi_copy needed[] = {{24, 8, false}, {32, 16, false}, {24, 8, false}};
    size_t homes[] = {ABI_NO_COPY, ABI_NO_COPY, ABI_NO_COPY};
    assert_true(abi_reuse_copies(needed, 2, owned, 3, homes));
    assert_int_equal(homes[0], 1);
    assert_int_equal(homes[1], 0);
    assert_false(abi_reuse_copies(needed, 3, owned, 3, homes));
}

static void an_argument_stays_in_its_own_copy_once(void **state)
{
    (void)state;
    abi_copy same[] = {{24, 8, false}, {24, 8, false}};
    size_t homes[] = {1, 1};
    assert_true(abi_reuse_copies(same, 2, same, 2, homes));
    assert_int_equal(homes[0], 1);
    assert_int_equal(homes[1], 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_skips_the_registers_of_narrow_arguments),
        cmocka_unit_test(a_narrow_argument_goes_on_the_stack_after_x7),
        cmocka_unit_test(the_last_register_takes_half_a_pair),
        cmocka_unit_test(only_temporaries_that_overlap_need_two_registers),
        cmocka_unit_test(an_aligned_copy_is_left_for_the_argument_that_needs_it),
        cmocka_unit_test(an_argument_stays_in_its_own_copy_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
