/* The checker's reasoning, on programs of a few blocks.  */
#include "unit.h"

#include "core/check/pending_stores.h"
#include "core/check/slot_rules.h"

static arena pool;

static check_place pseudo(int number)
{
    return check_at(CHECK_PSEUDOS, number * CHECK_GRANULE);
}

static check_place reg(int number)
{
    return check_at(CHECK_NEW_REGISTERS, number * CHECK_REGISTER_BYTES);
}

static check_place slot(int byte)
{
    return check_at(CHECK_FRAME, byte);
}

/* Starts a new block that follows FROM.  */
static check_block follow(checker *c, check_block from)
{
    check_block block = check_add_block(c);
    check_add_edge(c, from, block);
    check_enter(c, block);
    return block;
}

static check_value get(const checker *c, check_place place)
{
    return check_read(c, place, CHECK_GRANULE);
}

static void define(checker *c, check_place old_place, check_place new_place)
{
    check_value value = check_fresh(c);
    check_write(c, old_place, CHECK_GRANULE, value);
    check_write(c, new_place, CHECK_GRANULE, value);
}

static void move(checker *c, check_place to, check_place from, unsigned size)
{
    check_write(c, to, size, get(c, from));
}

static bool holds(checker *c, check_place old_place, check_place new_place)
{
    check_require(c, get(c, old_place), get(c, new_place), 0);
    return check_prove(c).proved;
}

/* Each program takes a flag that makes it faulty.  */
#define SOUND_UNLESS_FAULTY(program)                                                               \
    static void program##_test(void **state)                                                       \
    {                                                                                              \
        (void)state;                                                                               \
        assert_true(program(check_new(&pool, 1), false));                                          \
        assert_false(program(check_new(&pool, 1), true));                                          \
        arena_release(&pool);                                                                      \
    }

static bool undefined_on_one_path(checker *c, bool faulty)
{
    if (faulty)
        define(c, pseudo(1), reg(2));
    check_block arm = follow(c, 0);
    define(c, pseudo(1), reg(1));
    check_add_edge(c, 0, follow(c, arm));
    return holds(c, pseudo(1), reg(1));
}

/* The pseudo keeps the value of the iteration before.  */
static bool a_value_from_the_last_iteration(checker *c, bool faulty)
{
    check_block loop = follow(c, 0);
    move(c, pseudo(2), pseudo(1), CHECK_GRANULE);
    move(c, reg(2), reg(1), CHECK_GRANULE);
    define(c, pseudo(1), reg(1));
    check_add_edge(c, loop, loop);
    follow(c, loop);
    return holds(c, pseudo(2), reg(faulty ? 1 : 2));
}

static bool a_narrow_spill(checker *c, bool faulty)
{
    define(c, pseudo(1), reg(1));
    move(c, pseudo(2), pseudo(1), faulty ? 8 : 4);
    follow(c, 0);
    move(c, slot(0), reg(1), 4);
    return holds(c, pseudo(2), slot(0));
}

static bool neighbouring_slots(checker *c, bool faulty)
{
    define(c, pseudo(1), slot(8));
    follow(c, 0);
    move(c, slot(faulty ? 12 : 16), reg(2), 4);
    return holds(c, pseudo(1), slot(8));
}

static bool a_partly_preserved_register(checker *c, bool faulty)
{
    check_place place = reg(40) + (faulty ? CHECK_GRANULE : 0);
    define(c, pseudo(1), place);
    check_destroy(c, (check_registers){{(uint64_t)1 << 40}}, 1);
    follow(c, 0);
    return holds(c, pseudo(1), place);
}

static bool a_pointer_that_steps_in_a_loop(checker *c, bool faulty)
{
    define(c, pseudo(1), reg(1));
    check_block loop = follow(c, 0);
    check_require(c, get(c, pseudo(1)), get(c, reg(1)), 0);
    check_write(c, pseudo(1), CHECK_GRANULE, check_offset(get(c, pseudo(1)), 8));
    check_write(c, reg(1), CHECK_GRANULE, check_offset(get(c, reg(1)), faulty ? 4 : 8));
    check_add_edge(c, loop, loop);
    return check_prove(c).proved;
}

/* (r1 + r2) + 16 against x2 + (x1 + 16).  */
static bool a_regrouped_address(checker *c, bool faulty)
{
    define(c, pseudo(1), reg(1));
    define(c, pseudo(2), reg(2));
    follow(c, 0);
    check_value sum = check_apply(c, CHECK_ADD, get(c, pseudo(1)), get(c, pseudo(2)));
    check_value base = check_offset(get(c, reg(1)), faulty ? 8 : 16);
    check_require(c, check_offset(sum, 16), check_apply(c, CHECK_ADD, get(c, reg(2)), base), 0);
    return check_prove(c).proved;
}

/* The claim that the first choice left half proved must not serve the later goal.  */
static bool swapped_operands(checker *c, bool faulty)
{
    define(c, pseudo(1), reg(1));
    define(c, pseudo(2), reg(2));
    follow(c, 0);
    check_require(c, get(c, pseudo(1)), get(c, reg(2)), 0);
    check_require(c, get(c, pseudo(2)), get(c, reg(2)), 0);
    check_either(c, 0, 1);
    return holds(c, pseudo(1), reg(faulty ? 2 : 1));
}

/* Pseudo 1 is dead where its slot is used again, unless the call there ends in a longjmp.  */
static bool a_slot_over_setjmp(checker *c, bool faulty)
{
    check_block longjmp = check_add_longjmp(c);
    define(c, pseudo(1), slot(0));
    check_block after = follow(c, 0);
    check_add_edge(c, longjmp, after);
    check_add_edge(c, follow(c, after), longjmp);
    define(c, pseudo(faulty ? 2 : 1), slot(0));
    follow(c, after);
    return holds(c, pseudo(1), slot(0));
}

/* Appends branches that change nothing to BLOCK, and gives the last block.  */
static check_block pass_diamonds(checker *c, check_block block)
{
    for (int i = 0; i < 4; i++) {
        check_block join = follow(c, follow(c, block));
        check_add_edge(c, block, join);
        block = join;
    }
    return block;
}

/* The block that spoils the slot dominates nothing, so a leap must stop where its path joins.  */
static bool a_slot_spoiled_on_one_far_path(checker *c, bool faulty)
{
    define(c, pseudo(1), slot(0));
    check_block fork = pass_diamonds(c, 0), arm = follow(c, fork);
    define(c, pseudo(2), slot(faulty ? 0 : 8));
    check_block join = follow(c, pass_diamonds(c, arm));
    check_add_edge(c, fork, join);
    pass_diamonds(c, join);
    return holds(c, pseudo(1), slot(0));
}

static bool a_slot_spoiled_later_in_a_loop(checker *c, bool faulty)
{
    define(c, pseudo(1), slot(0));
    check_block header = follow(c, 0), use = pass_diamonds(c, header);
    check_block latch = pass_diamonds(c, use);
    define(c, pseudo(2), slot(0));
    check_add_edge(c, latch, faulty ? header : latch);
    check_enter(c, use);
    return holds(c, pseudo(1), slot(0));
}

/* What the slot held before the setjmp that is returned to does not matter.  */
static bool a_slot_spoiled_between_two_setjmps(checker *c, bool faulty)
{
    check_block longjmp = check_add_longjmp(c);
    define(c, pseudo(1), reg(1));
    check_block first = follow(c, 0);
    check_add_edge(c, longjmp, first);
    define(c, pseudo(2), slot(0));
    check_block call = pass_diamonds(c, first);
    check_add_edge(c, call, longjmp);
    check_block spill = follow(c, call);
    move(c, slot(0), reg(1), CHECK_GRANULE);
    check_block second = follow(c, pass_diamonds(c, spill));
    check_add_edge(c, longjmp, second);
    check_block use = pass_diamonds(c, second), later = follow(c, use);
    define(c, pseudo(3), slot(faulty ? 0 : 8));
    check_add_edge(c, pass_diamonds(c, later), longjmp);
    check_enter(c, use);
    return holds(c, pseudo(1), slot(0));
}

static void match(checker *c, check_pending_stores *pending, check_value address, check_value value)
{
    check_late_store expected =
        check_match_store(c, pending, (check_late_store){address, value, 0});
    check_require(c, expected.address, address, 0);
    check_require(c, expected.value, value, 0);
}

static bool stores_paid_in_another_order(checker *c, bool faulty)
{
    check_pending_stores pending = {0};
    check_value values[] = {check_fresh(c), check_fresh(c)};
    for (int i = 0; i < 2; i++)
        check_expect_store(c, &pending, (check_late_store){check_symbol(1, i), values[i], 0});
    for (int i = 2; i--;)
        match(c, &pending, check_symbol(1, faulty ? 1 - i : i), values[i]);
    return check_prove(c).proved;
}

/* Each is spilled a block after its definition.  A copy between them would make them one.  */
static bool two_tenants_of_a_slot(checker *c, bool faulty)
{
    check_follow_webs(c);
    if (!faulty)
        check_join_pseudos(c, pseudo(1), pseudo(2));
    check_block block = 0;
    for (int i = 1; i <= 2; i++) {
        define(c, pseudo(i), reg(1));
        block = follow(c, block);
        check_note_spill(c, slot(0), get(c, reg(1)), i, i);
        move(c, slot(0), reg(1), CHECK_GRANULE);
        block = follow(c, block);
        assert_true(holds(c, pseudo(i), slot(0)));
    }
    return check_find_shared_slot(c) == NO_ID;
}

/* Two registers go to a slot, which is read as one number.  */
static bool pieces_read_as_a_whole(checker *c, bool faulty)
{
    define(c, pseudo(1), reg(1));
    define(c, pseudo(2), reg(2));
    check_block block = follow(c, 0);
    move(c, slot(0), reg(1), 2);
    move(c, slot(2), reg(faulty ? 1 : 2), 2);
    pass_diamonds(c, block);
    check_value whole = check_pack(c, check_read(c, pseudo(1), 2), check_read(c, pseudo(2), 2));
    check_require(c, whole, check_gather(c, slot(0), 4), 0);
    return check_prove(c).proved;
}

static bool a_whole_read_in_pieces(checker *c, bool faulty)
{
    define(c, pseudo(1), slot(0));
    pass_diamonds(c, 0);
    check_require(c, check_narrow(check_slice(c, get(c, pseudo(1)), 2), 2),
                  check_read(c, slot(faulty ? 4 : 2), 2), 0);
    return check_prove(c).proved;
}

SOUND_UNLESS_FAULTY(undefined_on_one_path)
SOUND_UNLESS_FAULTY(a_value_from_the_last_iteration)
SOUND_UNLESS_FAULTY(a_narrow_spill)
SOUND_UNLESS_FAULTY(neighbouring_slots)
SOUND_UNLESS_FAULTY(a_partly_preserved_register)
SOUND_UNLESS_FAULTY(a_pointer_that_steps_in_a_loop)
SOUND_UNLESS_FAULTY(a_regrouped_address)
SOUND_UNLESS_FAULTY(swapped_operands)
SOUND_UNLESS_FAULTY(a_slot_over_setjmp)
SOUND_UNLESS_FAULTY(pieces_read_as_a_whole)
SOUND_UNLESS_FAULTY(a_whole_read_in_pieces)
SOUND_UNLESS_FAULTY(a_slot_spoiled_on_one_far_path)
SOUND_UNLESS_FAULTY(a_slot_spoiled_later_in_a_loop)
SOUND_UNLESS_FAULTY(a_slot_spoiled_between_two_setjmps)
SOUND_UNLESS_FAULTY(stores_paid_in_another_order)
SOUND_UNLESS_FAULTY(two_tenants_of_a_slot)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undefined_on_one_path_test),
        cmocka_unit_test(a_value_from_the_last_iteration_test),
        cmocka_unit_test(a_narrow_spill_test),
        cmocka_unit_test(neighbouring_slots_test),
        cmocka_unit_test(a_partly_preserved_register_test),
        cmocka_unit_test(a_pointer_that_steps_in_a_loop_test),
        cmocka_unit_test(a_regrouped_address_test),
        cmocka_unit_test(swapped_operands_test),
        cmocka_unit_test(a_slot_over_setjmp_test),
        cmocka_unit_test(pieces_read_as_a_whole_test),
        cmocka_unit_test(a_whole_read_in_pieces_test),
        cmocka_unit_test(a_slot_spoiled_on_one_far_path_test),
        cmocka_unit_test(a_slot_spoiled_later_in_a_loop_test),
        cmocka_unit_test(a_slot_spoiled_between_two_setjmps_test),
        cmocka_unit_test(stores_paid_in_another_order_test),
        cmocka_unit_test(two_tenants_of_a_slot_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
