/* The reasoning that proves the vregs pass.  */
#include "unit.h"

#include "core/check/terms.h"

enum { SUM = 1, STORE, PSEUDO, OTHER_PSEUDO };

static arena pool;

static void number(term_proof *p, int64_t value)
{
    term_push_number(p, (term_number){{value, value}});
}

static void add(term_proof *p, int64_t value)
{
    number(p, value);
    term_gather(p, SUM, TERM_ADD, 2);
}

static void base_plus(term_proof *p, term_base base, int64_t offset)
{
    term_push_base(p, base);
    add(p, offset);
}

/* A proof whose old function names the place OFFSET bytes into the dynamic area.  */
static term_proof *dynamic_place(uint64_t outgoing, bool probes, int64_t offset)
{
    term_proof *p = term_begin_old(&(term_frame){{{outgoing, outgoing}}, 16, probes}, &pool);
    base_plus(p, TERM_DYNAMIC_AREA, offset);
    term_state(p, true);
    term_begin_new(p);
    return p;
}

static bool is_stack_pointer_plus(term_proof *p, int64_t offset)
{
    base_plus(p, TERM_STACK_POINTER, offset);
    return term_state(p, true) && term_is_complete(p);
}

static void the_dynamic_area_lies_above_arguments_and_probes(void **state)
{
    (void)state;
    assert_true(is_stack_pointer_plus(dynamic_place(32, false, 8), 40));
    assert_false(is_stack_pointer_plus(dynamic_place(32, false, 8), 8));
    assert_true(is_stack_pointer_plus(dynamic_place(0, true, 0), 16));
    assert_false(is_stack_pointer_plus(dynamic_place(0, true, 0), 0));
    assert_true(is_stack_pointer_plus(dynamic_place(32, true, 0), 32));
    arena_release(&pool);
}

/* t1 = -(3 << SHIFT), t2 = t1 + sp, and the place is t2 - 8.  */
static bool goes_through_temporaries(int shift)
{
    term_proof *p = dynamic_place(0, false, -56);
    number(p, 3);
    number(p, shift);
    term_gather(p, 0, TERM_SHIFT_LEFT, 2);
    term_gather(p, 0, TERM_NEGATE, 1);
    term_set_temporary(p, 1);
    term_push_temporary(p, 1);
    term_push_base(p, TERM_STACK_POINTER);
    term_gather(p, SUM, TERM_ADD, 2);
    term_set_temporary(p, 2);
    term_push_temporary(p, 2);
    number(p, 8);
    term_gather(p, 0, TERM_SUBTRACT, 2);
    return term_state(p, true);
}

static void temporaries_stand_for_their_values(void **state)
{
    (void)state;
    assert_true(goes_through_temporaries(4));
    assert_false(goes_through_temporaries(5));
    arena_release(&pool);
}

/* Whatever acts may have moved the stack pointer.  */
static bool outlives_a_statement(bool acts)
{
    term_proof *p = term_begin_old(&(term_frame){0}, &pool);
    term_gather(p, PSEUDO, TERM_OPAQUE, 0);
    term_state(p, acts);
    term_push_base(p, TERM_OUTGOING_ARGUMENTS);
    term_state(p, true);
    term_begin_new(p);
    term_push_base(p, TERM_STACK_POINTER);
    term_set_temporary(p, 1);
    term_gather(p, PSEUDO, TERM_OPAQUE, 0);
    assert_true(term_state(p, acts));
    assert_false(term_is_complete(p));
    term_push_temporary(p, 1);
    return term_state(p, true);
}

static void a_temporary_lasts_until_something_acts(void **state)
{
    (void)state;
    assert_true(outlives_a_statement(false));
    assert_false(outlives_a_statement(true));
    arena_release(&pool);
}

static bool assign(term_proof *p, term_base target, uint64_t source, int64_t offset)
{
    term_push_base(p, target);
    term_gather(p, source, TERM_OPAQUE, 0);
    add(p, offset);
    term_gather(p, STORE, TERM_ASSIGN, 2);
    return term_state(p, true);
}

static bool assigns_alike(uint64_t source, int64_t offset)
{
    term_proof *p = term_begin_old(&(term_frame){{{32, 32}}, 16, false}, &pool);
    assign(p, TERM_DYNAMIC_AREA, PSEUDO, 0);
    term_begin_new(p);
    return assign(p, TERM_STACK_POINTER, source, offset);
}

static void an_assignment_takes_the_offset_off(void **state)
{
    (void)state;
    assert_true(assigns_alike(PSEUDO, -32));
    assert_false(assigns_alike(PSEUDO, 32));
    assert_false(assigns_alike(OTHER_PSEUDO, -32));
    arena_release(&pool);
}

static void offsets_agree_at_every_vector_length(void **state)
{
    (void)state;
    term_proof *p = dynamic_place(16, false, 0);
    term_push_base(p, TERM_STACK_POINTER);
    term_push_number(p, (term_number){{16, 256}});
    term_gather(p, SUM, TERM_ADD, 2);
    assert_false(term_state(p, true));
    arena_release(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dynamic_area_lies_above_arguments_and_probes),
        cmocka_unit_test(temporaries_stand_for_their_values),
        cmocka_unit_test(a_temporary_lasts_until_something_acts),
        cmocka_unit_test(an_assignment_takes_the_offset_off),
        cmocka_unit_test(offsets_agree_at_every_vector_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
