/* The registers of preserve_none's arguments, and those of a prologue's temporaries.  */
#include "unit.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_skips_the_registers_of_narrow_arguments),
        cmocka_unit_test(a_narrow_argument_goes_on_the_stack_after_x7),
        cmocka_unit_test(the_last_register_takes_half_a_pair),
        cmocka_unit_test(only_temporaries_that_overlap_need_two_registers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
