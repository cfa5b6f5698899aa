/* The allocators, their invariants and the helpers, on small problems in the text form.  */
#include "unit.h"

#include <stdlib.h>

#include "core/check/answer.h"
#include "core/ra/allocate.h"
#include "core/ra/assign/bundles.h"
#include "core/ra/greedy/frequencies.h"
#include "core/ra/model/derive.h"
#include "core/ra/model/ease.h"
#include "core/ra/model/forecast.h"
#include "core/ra/model/text.h"
#include "core/support/format.h"

static arena pool;

/* A semicolon ends a line.  */
static ra_problem problem_of(const char *body)
{
    char *text = (char *)arena_printf(
        &pool, "rtlbe-ra 1; function f; value %%a; value %%b; value %%c; value %%d; %s; end;",
        body);
    for (char *c = text; (c = strchr(c, ';'));)
        *c = '\n';
    ra_workbook book = {0};
    const char *error = ra_read_text(&book, "test", text, strlen(text), &pool);
    if (error)
        fail_msg("%s", error);
    return book.exercises.at[0].problem;
}

static ra_allocation ask(const ra_problem *problem, const ra_allocator *allocator)
{
    return ra_allocate(problem, &(ra_request){allocator, check_answer, true, .explain = true},
                       &pool);
}

static ra_allocation solve(const ra_problem *problem, const ra_allocator *allocator)
{
    ra_allocation done = ask(problem, allocator);
    if (done.fault)
        fail_msg("%s", done.fault);
    assert_int_equal(done.answer.impossible, NO_ID);
    return done;
}

static ra_score score_of(const char *body)
{
    ra_problem problem = problem_of(body);
    ra_allocation done = solve(&problem, &ra_best);
    return ra_score_answer(&problem, &done.answer, &pool);
}

#define COLD_CALL                                                                                  \
    "allocatable x0-x2; preserved x2; clobbers call x0-x1; block 0; plain def %a; block 1 "        \
    "frequency "                                                                                   \
    "0.125; plain clobbers call; block 2; plain use %a; edge 0 1; edge 0 2; edge 1 2"

static void a_value_is_saved_round_a_cold_call(void **state)
{
    (void)state;
    ra_score score = score_of(COLD_CALL);
    assert_true(score.loads == 0.125 && score.stores == 0.125 && score.total == 0.25);
}

static void dear_loads_make_a_save_worth_its_price(void **state)
{
    (void)state;
    ra_score score = score_of("costs load 100 1 1 save 3 1 1;" COLD_CALL);
    assert_true(score.saves == 3 && score.total == 3);
}

/* What block 0 costs by the forecast, with each instruction at 1.  */
static float forecast_of(const char *body)
{
    ra_problem problem = problem_of(body);
    ra_answer answer = solve(&problem, &ra_best).answer;
    cfg_order order = cfg_walk(&problem.graph, &pool);
    dom_tree dominators = dom_build(&problem.graph, &order, &pool);
    return ra_forecast(&problem, &dominators, &answer, &pool)[0];
}

#define CALLING "allocatable x0-x5; preserved x2-x5; saved x5; clobbers call x0-x1; block 0;"
#define CALL "plain def x5 clobbers call;"
#define USED_THRICE(uses) CALL "plain " uses ";" CALL "plain " uses ";" CALL "plain " uses

static void the_forecast_has_a_frame_and_saves_in_pairs(void **state)
{
    (void)state;
    assert_true(forecast_of(CALLING "plain def %a; plain use %a") == 0);
    assert_true(forecast_of(CALLING CALL "plain") == 3);
    assert_true(forecast_of(CALLING "plain def %a;" USED_THRICE("use %a")) == 3 + 2);
    assert_true(forecast_of(CALLING "plain def %a def %b;" USED_THRICE("use %a use %b")) == 3 + 2);
    assert_true(forecast_of(CALLING "plain def %a def %b def %c;" USED_THRICE(
                    "use %a use %b use %c")) == 3 + 4);
}

static void the_forecast_leaves_out_a_frame_that_the_entry_does_not_need(void **state)
{
    (void)state;
    assert_true(forecast_of(CALLING "plain; block 1 frequency 0.25;" CALL
                                    "block 2; edge 0 1; edge 0 2; edge 1 2") == 0);
}

static void the_forecast_leaves_out_a_copy_that_changes_nothing(void **state)
{
    (void)state;
    const char *body = CALLING
        "copy def %a use x0; plain; copy def x0 use %a; plain use x0;" USED_THRICE("use %a");
    assert_true(forecast_of(body) == 3 + 2 + 1);
}

/* A call in a loop, which is guessed to run once in forty turns.  */
#define RARE_IN_LOOP(trust)                                                                        \
    trust "allocatable x0-x2; preserved x2; clobbers call x0-x1; block 0; plain def %a; plain;"    \
          "plain; plain; plain; plain; plain; plain; plain; plain; plain; plain; plain; plain;"    \
          "block 1 frequency 10; plain use %a; block 2 frequency 0.25; plain clobbers call;"       \
          "block 3 frequency 10; plain; block 4; plain use %a;"                                    \
          "edge 0 1; edge 1 2; edge 1 3; edge 2 3; edge 3 1; edge 3 4"

static void a_guess_is_doubted_and_a_profile_is_not(void **state)
{
    (void)state;
    ra_score guessed = score_of(RARE_IN_LOOP("")), measured = score_of(RARE_IN_LOOP("measured;"));
    assert_true(guessed.loads == 0 && guessed.saves > 0);
    assert_true(measured.loads == 0.25 && measured.saves == 0);
}

static void a_skew_changes_shares_and_turns(void **state)
{
    (void)state;
    ra_problem problem = problem_of(RARE_IN_LOOP(""));
    cfg_order order = cfg_walk(&problem.graph, &pool);
    loop_forest loops = loops_find(&problem.graph, &order, &pool);
    const ra_block *blocks = ra_skew_frequencies(&problem, &loops, (ra_skew){1, 2}, &pool)->blocks;
    assert_float_equal(blocks[2].frequency, 2.5, 1e-4);
    assert_float_equal(blocks[4].frequency, 1, 1e-4);
    blocks = ra_skew_frequencies(&problem, &loops, (ra_skew){0, 1}, &pool)->blocks;
    assert_float_equal(blocks[2].frequency, 10, 1e-4);
}

static void an_edit_names_the_clobber_that_caused_it(void **state)
{
    (void)state;
    ra_problem problem = problem_of(COLD_CALL);
    ra_answer answer = solve(&problem, &ra_best).answer;
    assert_int_equal(answer.n_edits, 2);
    for (uint32_t i = 0; i < answer.n_edits; i++) {
        assert_int_equal(answer.edit_reasons[i].kind, RA_WHY_CLOBBER);
        assert_int_equal(answer.edit_reasons[i].insn, 1);
    }
}

static void values_take_turns_in_a_slot_unless_that_is_forbidden(void **state)
{
    (void)state;
    ra_problem problem =
        problem_of("allocatable x0; clobbers call x0; block 0; plain def %a; plain clobbers call;"
                   "plain use %a; plain def %b; plain clobbers call; plain use %b");
    for (unsigned round = 0; round < 4; round++) {
        problem.own_slots = round % 2;
        assert_int_equal(
            solve(&problem, round / 2 ? &ra_best : &ra_fast).answer.n_slots[RA_8_BYTES],
            1 + round % 2);
    }
}

static void an_instruction_may_have_any_number_of_operands(void **state)
{
    (void)state;
    enum { COUNT = 700 };
    ra_problem problem = problem_of(
        "allocatable x0-x3; form tied; alternative x0-x3 x0-x3=0; block 0; plain def %a def %b;"
        "plain use %b def %c@0 use %a@1 form tied");
    ra_operand *operands = ARENA_RAW(&pool, ra_operand, COUNT + 4);
    for (unsigned i = 0; i < COUNT + 4; i++)
        operands[i] = problem.operands[i < 2 ? i : i < COUNT + 2 ? 2 : i - COUNT + 1];
    ra_insn insns[] = {problem.insns[0], problem.insns[1]};
    insns[1].n_operands = COUNT + 2;
    problem.operands = operands;
    problem.n_operands = COUNT + 4;
    problem.insns = insns;
    assert_int_equal(solve(&problem, &ra_best).answer.n_edits, 0);
}

/* Three inputs, and two general registers.  */
static void ease_into(const char *alternatives, unsigned in_vectors)
{
    ra_problem problem = problem_of(
        arena_printf(&pool,
                     "allocatable x0-x1,v0-v2; form f; %s; form low; alternative x0-x1; block 0; "
                     "plain def %%a@0 form low; plain def %%b@0 form low;"
                     "plain def %%c@0 form low; plain use %%a@0 use %%b@1 use %%c@2 form f",
                     alternatives));
    assert_int_equal(ask(&problem, &ra_best).answer.impossible, 3);
    assert_true(ra_ease(&problem, 3, &pool));
    assert_false(ra_ease(&problem, 3, &pool));
    const ra_reg *regs = solve(&problem, &ra_best).answer.regs + problem.insns[3].first_operand;
    assert_int_equal(regs[0] / RA_BANK_SIZE + regs[1] / RA_BANK_SIZE + regs[2] / RA_BANK_SIZE,
                     in_vectors);
}

static void operands_overflow_into_another_bank(void **state)
{
    (void)state;
    ease_into("alternative x0-x9,v0-v9 x0-x9,v0-v9 x0-x9,v0-v9", 1);
    ease_into("alternative x0-x9 x0-x9 x0-x9; alternative v0-v9 v0-v9 v0-v9 penalty 9", 3);
}

static void hard_registers_are_held_across_an_instruction(void **state)
{
    (void)state;
    ra_problem problem = problem_of("allocatable x0-x3; block 0; plain def x0 def x1; plain use x1 "
                                    "def x2; block 1; plain use x0; edge 0 1");
    assert_int_equal(ra_held_across(&problem, 1, RA_GENERAL, &pool) & 3, 1);
}

static void spill_only_the_copy(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
    (void)problem;
    (void)answer;
    host->find_intervals(host, false);
    ra_point copy = host->interval(host, 0)->uses[1].point;
    ra_intervals parts = host->split(host, 0, copy, copy + 1);
    host->spill(host, parts.first);
    host->assign(host, parts.end - 1, 1);
    host->resolve(host);
}

static void a_spilled_read_takes_the_register_that_carries_its_value_past(void **state)
{
    (void)state;
    ra_problem problem = problem_of(
        "allocatable x0-x1; block 0; plain def %a; copy def x0 use %a; plain use %a use x0");
    ra_answer answer =
        solve(&problem, &(ra_allocator){RA_VERSION, "test", spill_only_the_copy}).answer;
    assert_true(answer.n_edits == 1 && answer.edits[0].kind == RA_EDIT_MOVE);
}

/* Allocators that go wrong, each in the way that WRONG_WAY says.  */
static unsigned wrong_way;

static void expect_faults(void (*allocate)(const ra_problem *, ra_answer *, ra_host *),
                          const char *const *faults)
{
    ra_problem problem =
        problem_of("allocatable x0-x1; block 0; plain def %a; plain def %b; plain use %a use %b");
    for (wrong_way = 0; faults[wrong_way]; wrong_way++) {
        const char *fault = ask(&problem, &(ra_allocator){RA_VERSION, "wrong", allocate}).fault;
        if (!fault || !strstr(fault, faults[wrong_way]))
            fail_msg("'%s' in place of '%s'", fault ? fault : "no fault", faults[wrong_way]);
    }
}

static void misuse(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
    if (wrong_way == 0)
        return;
    if (wrong_way == 1)
        host->resolve(host);
    if (wrong_way == 2)
        host->alloc(host, SIZE_MAX / 2, 4);
    host->find_intervals(host, false);
    if (wrong_way == 3)
        host->find_intervals(host, false);
    if (wrong_way == 4)
        host->interval(host, 2);
    if (wrong_way == 5)
        host->assign(host, 0, RA_BANK_SIZE);
    if (wrong_way == 6)
        host->spill(host, host->spill(host, 0).first);
    if (wrong_way == 7)
        host->split(host, 0, 0, 4);
    if (wrong_way == 8)
        host->give_up(host, 0);
    host->assign(host, 0, 0);
    if (wrong_way != 9)
        host->assign(host, 1, wrong_way == 10 ? 0 : 1);
    host->resolve(host);
    if (wrong_way == 11)
        host->unassign(host, 0);
    answer->impossible = wrong_way == 12 ? problem->n_insns : NO_ID;
}

static void a_misused_helper_is_reported(void **state)
{
    (void)state;
    expect_faults(misuse, (const char *const[]){"", "before find_intervals", "alloc is asked",
                                                "called twice", "does not exist",
                                                "past the end of its bank", "is essential",
                                                "was spilled or split", "is not essential",
                                                "neither assigned nor spilled", "does not hold",
                                                "after resolve", "calls impossible", NULL});
}

static void damage(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
    (void)problem;
    (void)answer;
    static const ra_phase phases[] = {PHASE_SELECT,  PHASE_LOWER,  PHASE_LIVENESS, PHASE_COALESCE,
                                      PHASE_BUNDLES, PHASE_ASSIGN, PHASE_ASSIGN,   PHASE_RESOLVE};
    ra_state *s = ra_state_of(host);
    host->find_intervals(host, false);
    host->assign(host, 0, wrong_way == 5 ? 7 : 0);
    host->assign(host, 1, wrong_way == 6 ? 0 : 1);
    s->alternative[0] += wrong_way == 0;
    s->label_of[0] += wrong_way == 1;
    s->vars.at[RA_REGS].segments.at[0].to -= wrong_way == 2;
    s->vars.at[RA_REGS].leader += wrong_way == 3;
    bundle_at(s, 0)->refs.len -= wrong_way == 4;
    answer->edits = &(ra_edit){.kind = RA_EDIT_LOAD};
    answer->n_edits = wrong_way == 7;
    ra_end_phase(s, phases[wrong_way]);
}

static void each_phase_has_an_invariant_that_can_fail(void **state)
{
    (void)state;
    expect_faults(damage, (const char *const[]){"after selection", "after lowering",
                                                "after liveness", "after coalescing",
                                                "after bundling", "that its operands accept",
                                                "to itself", "after resolution", NULL});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_saved_round_a_cold_call),
        cmocka_unit_test(dear_loads_make_a_save_worth_its_price),
        cmocka_unit_test(the_forecast_has_a_frame_and_saves_in_pairs),
        cmocka_unit_test(the_forecast_leaves_out_a_frame_that_the_entry_does_not_need),
        cmocka_unit_test(the_forecast_leaves_out_a_copy_that_changes_nothing),
        cmocka_unit_test(a_guess_is_doubted_and_a_profile_is_not),
        cmocka_unit_test(a_skew_changes_shares_and_turns),
        cmocka_unit_test(an_edit_names_the_clobber_that_caused_it),
        cmocka_unit_test(values_take_turns_in_a_slot_unless_that_is_forbidden),
        cmocka_unit_test(an_instruction_may_have_any_number_of_operands),
        cmocka_unit_test(operands_overflow_into_another_bank),
        cmocka_unit_test(hard_registers_are_held_across_an_instruction),
        cmocka_unit_test(a_spilled_read_takes_the_register_that_carries_its_value_past),
        cmocka_unit_test(a_misused_helper_is_reported),
        cmocka_unit_test(each_phase_has_an_invariant_that_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
