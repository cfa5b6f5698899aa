/* Both allocators against the checker on random functions, and the checker against damaged
   answers.  RTLBE_SEEDS="FIRST END" in the environment chooses other functions.  */
#include "unit.h"

#include <stdlib.h>

#include "core/ra/allocate.h"
#include "core/ra/greedy/greedy.h"
#include "support/check_answer.h"
#include "support/random_function.h"

static ra_allocation allocate(const ra_allocator *allocator, const ra_problem *fn, arena *pool)
{
    ra_allocation done =
        ra_allocate(fn, &(ra_request){allocator, .verify = true, .places = true}, pool);
    if (done.fault)
        fail_msg("%s", done.fault);
    return done;
}

static void allocates_soundly(const ra_allocator *allocator)
{
    uint64_t seed = 0, end = 1000;
    char *range = getenv("RTLBE_SEEDS");
    if (range) {
        seed = strtoull(range, &range, 10);
        end = strtoull(range, NULL, 10);
    }
    arena pool = {0};
    unsigned faults = 0;
    for (; seed < end; seed++, arena_reset(&pool)) {
        ra_problem fn = random_function(seed, &pool);
        ra_allocation answer = allocate(allocator, &fn, &pool);
        const char *fault = check_answer_rules(&fn, &answer, &pool);
        fault = fault ? fault : check_answer_values(&fn, &answer, &pool);
        if (!fault && seed % 4 == 0 && check_answer_locations(&fn, &answer, &pool))
            fault = "a value is not where debug information is told";
        if (fault && faults++ < 10)
            print_error("seed %lu: %s\n", (unsigned long)seed, fault);
    }
    arena_release(&pool);
    assert_int_equal(faults, 0);
}

static void fast_allocates_soundly(void **state)
{
    (void)state;
    allocates_soundly(&ra_fast);
}

static void best_allocates_soundly(void **state)
{
    (void)state;
    allocates_soundly(&ra_best);
}

/* The same decisions, of which only the answer is believed.  */
static void what_follows_from_a_bare_answer_is_true(void **state)
{
    (void)state;
    allocates_soundly(&(ra_allocator){RA_VERSION, "stranger", ra_best.allocate});
}

/* Cuts intervals at random points and spills some, and leaves the rest to `best'.  */
static void split_at_random(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
    uint64_t seed = problem->n_operands;
    ra_intervals all = host->find_intervals(host, false);
    for (ra_id id = all.first, limit = 4 * all.end; id < all.end && id < limit; id++) {
        const ra_interval *interval = host->interval(host, id);
        unsigned choice = interval->essential || !interval->n_spans ? 0 : random_below(&seed, 6);
        ra_point from = interval->from + random_below(&seed, interval->to - interval->from + 1);
        if (choice == 1)
            all.end = host->spill(host, id).end;
        else if (choice > 3)
            all.end =
                host->split(host, id, choice == 4 ? 0 : from, from + random_below(&seed, 40)).end;
    }
    ra_assign_greedily(ra_state_of(host), LONGEST_FIRST);
    if (answer->impossible == NO_ID)
        ra_resolve(ra_state_of(host));
}

static void an_interval_can_be_split_anywhere(void **state)
{
    (void)state;
    allocates_soundly(&(ra_allocator){RA_VERSION, "splitter", split_at_random});
}

/* Each damages the edit at EDITS[0], of COUNT that are left, or says that it is of the wrong
   kind.  */
typedef bool damage(ra_edit *edits, uint32_t count);

static bool make_idle(ra_edit *edit, ra_edit_kind kind)
{
    if (edit->kind != kind)
        return false;
    edit->kind = RA_EDIT_MOVE;
    edit->to = edit->from = RA_REGS - 1;
    return true;
}

static bool lose_reload(ra_edit *edits, uint32_t count)
{
    (void)count;
    return make_idle(edits, RA_EDIT_LOAD);
}

static bool lose_spill(ra_edit *edits, uint32_t count)
{
    (void)count;
    return make_idle(edits, RA_EDIT_STORE);
}

static bool change_register(ra_edit *edits, uint32_t count)
{
    (void)count;
    edits->from ^= edits->kind == RA_EDIT_MOVE ? 2 : 0;
    return edits->kind == RA_EDIT_MOVE;
}

static bool join_slots(ra_edit *edits, uint32_t count)
{
    ra_edit lost = *edits;
    if (lost.kind != RA_EDIT_STORE || lost.slot == 0)
        return false;
    for (ra_edit *edit = edits; edit < edits + count; edit++)
        if ((edit->kind == RA_EDIT_STORE || edit->kind == RA_EDIT_LOAD) &&
            edit->width == lost.width && edit->slot == lost.slot)
            edit->slot = 0;
    return true;
}

static bool misorder(ra_edit *edits, uint32_t count)
{
    ra_edit first = edits[0];
    if (count < 2 || first.kind > RA_EDIT_STORE || edits[1].kind == RA_EDIT_STORE ||
        edits[1].to != first.from || edits[1].insn != first.insn || edits[1].after != first.after ||
        edits[1].block != first.block)
        return false;
    edits[0] = edits[1];
    edits[1] = first;
    return true;
}

/* Not all damage does harm.  Whatever harm a path shows, the proof must fail.  */
static void judge(const ra_problem *fn, const ra_allocation *answer, unsigned *harmful, arena *pool)
{
    bool rejected = check_answer_values(fn, answer, pool);
    for (uint64_t path = 0; path < 3; path++) {
        if (check_answer_on_path(fn, answer, path, pool)) {
            assert_true(rejected);
            ++*harmful;
            return;
        }
    }
}

enum { DAMAGED_FUNCTIONS = 120 };

static void damage_is_caught(damage *harm)
{
    arena pool = {0};
    unsigned harmful = 0;
    for (uint64_t seed = 0; seed < DAMAGED_FUNCTIONS; seed++, arena_reset(&pool)) {
        ra_problem fn = random_function(seed, &pool);
        ra_allocation answer = allocate(&ra_best, &fn, &pool);
        ra_edit *edits = ARENA_RAW(&pool, ra_edit, answer.answer.n_edits);
        for (uint32_t i = 0; i < answer.answer.n_edits; i++)
            edits[i] = answer.answer.edits[i];
        answer.answer.edits = edits;
        answer.spare_at_edit = ARENA_ZERO(&pool, ra_mask, answer.answer.n_edits);
        uint64_t random = seed;
        uint32_t at = random_below(&random, answer.answer.n_edits);
        while (at < answer.answer.n_edits && !harm(edits + at, answer.answer.n_edits - at))
            at++;
        if (at < answer.answer.n_edits)
            judge(&fn, &answer, &harmful, &pool);
    }
    arena_release(&pool);
    assert_in_range(harmful, DAMAGED_FUNCTIONS / 10, DAMAGED_FUNCTIONS);
}

#define DAMAGE_TEST(name, harm)                                                                    \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        damage_is_caught(harm);                                                                    \
    }

DAMAGE_TEST(a_wrong_register_is_caught, change_register)
DAMAGE_TEST(a_lost_reload_is_caught, lose_reload)
DAMAGE_TEST(a_lost_spill_is_caught, lose_spill)
DAMAGE_TEST(overlapping_slots_are_caught, join_slots)
DAMAGE_TEST(misordered_moves_are_caught, misorder)

/* The allocator is not told what calls destroy.  */
static void a_value_in_a_clobbered_register_is_caught(void **state)
{
    (void)state;
    arena pool = {0};
    unsigned harmful = 0;
    for (uint64_t seed = 0; seed < DAMAGED_FUNCTIONS; seed++, arena_reset(&pool)) {
        ra_problem fn = random_function(seed, &pool), told = fn;
        ra_insn *insns = ARENA_RAW(&pool, ra_insn, fn.n_insns);
        for (insn_id i = 0; i < fn.n_insns; i++) {
            insns[i] = fn.insns[i];
            insns[i].clobbers = NULL;
        }
        told.insns = insns;
        ra_allocation answer = allocate(&ra_best, &told, &pool);
        judge(&fn, &answer, &harmful, &pool);
    }
    arena_release(&pool);
    assert_in_range(harmful, DAMAGED_FUNCTIONS / 10, DAMAGED_FUNCTIONS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_allocates_soundly),
        cmocka_unit_test(best_allocates_soundly),
        cmocka_unit_test(what_follows_from_a_bare_answer_is_true),
        cmocka_unit_test(an_interval_can_be_split_anywhere),
        cmocka_unit_test(a_wrong_register_is_caught),
        cmocka_unit_test(a_lost_reload_is_caught),
        cmocka_unit_test(a_lost_spill_is_caught),
        cmocka_unit_test(overlapping_slots_are_caught),
        cmocka_unit_test(misordered_moves_are_caught),
        cmocka_unit_test(a_value_in_a_clobbered_register_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
