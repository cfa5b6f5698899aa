/* A register is kept back only for an edit that must reach the frame.  */
#include "unit.h"

#include "core/frame/settle.h"
#include "core/ra/model/text.h"

static stack_frame empty_frame(const stack_target *target, const stack_area *areas,
                               const ra_mask *used)
{
    (void)target;
    (void)areas;
    (void)used;
    return (stack_frame){0};
}

static bool reaches_nothing(stack_access access, stack_offset offset)
{
    (void)access;
    (void)offset;
    return false;
}

static void a_general_move_does_not_bounce(void **state)
{
    (void)state;
    static const char text[] = "rtlbe-ra 1\n"
                               "function f\n"
                               "allocatable x0-x1\n"
                               "form tied\n"
                               "alternative x0-x1 x0-x1=0\n"
                               "value %a\n"
                               "value %b\n"
                               "block 0\n"
                               "plain def %a\n"
                               "plain def %b@0 use %a@1 form tied\n"
                               "plain use %a use %b\n"
                               "end\n";
    arena pool = {0};
    ra_workbook book = {0};
    assert_null(ra_read_text(&book, "text", text, sizeof text - 1, &pool));
    stack_target target = {empty_frame, reaches_nothing, .bounces = true};
    settlement settled = stack_settle(&book.exercises.at[0].problem,
                                      &(ra_request){.allocator = &ra_best}, &target, &pool);
    assert_int_equal(settled.repeats, 0);
    assert_int_equal(settled.allocation.answer.n_edits, 1);
    assert_int_equal(settled.allocation.spare_at_edit[0], 0);
    arena_release(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_general_move_does_not_bounce)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
