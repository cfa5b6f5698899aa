/* The text form: what is written reads back the same, faults have their lines, and no text that
   is accepted harms an allocator.  RTLBE_SEEDS="FIRST END" chooses other damage.  */
/* NOLINTNEXTLINE: the name is POSIX's.  */
#define _POSIX_C_SOURCE 200809L
#include "unit.h"

#include <stdlib.h>

#include "core/check/answer.h"
#include "core/ra/allocate.h"
#include "core/ra/model/score.h"
#include "core/ra/model/text.h"
#include "core/support/format.h"
#include "support/random_function.h"

static arena pool;

static ra_allocation allocate(const ra_problem *problem, const ra_allocator *allocator)
{
    return ra_allocate(problem, &(ra_request){allocator, .verify = true}, &pool);
}

static const char *written(const ra_problem *problem, const ra_answer *answer)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    ra_write_header(out);
    ra_write_problem(out, problem, &pool);
    if (answer)
        ra_write_answer(out, problem, answer, &pool);
    ra_write_trailer(out);
    fclose(out);
    const char *kept = arena_printf(&pool, "%s", text);
    free(text);
    return kept;
}

/* The text is copied to a block of its own size, so that reading past its end is caught.  */
static const char *fault_in(const char *text, size_t size, ra_workbook *book)
{
    char *copy = memcpy(malloc(size + !size), text, size);
    *book = (ra_workbook){0};
    const char *fault = ra_read_text(book, "f", copy, size, &pool);
    free(copy);
    return fault;
}

static ra_exercise read_one(const char *text)
{
    ra_workbook book;
    const char *fault = fault_in(text, strlen(text), &book);
    if (fault)
        fail_msg("%s", fault);
    assert_int_equal(book.exercises.len, 1);
    return book.exercises.at[0];
}

static void random_functions_read_back_the_same(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 60; seed++, arena_reset(&pool)) {
        ra_problem problem = random_function(seed, &pool);
        ra_answer answer = allocate(&problem, &ra_best).answer;
        const char *text = written(&problem, &answer);
        ra_exercise read = read_one(text);
        assert_string_equal(written(&read.problem, read.answer), text);
        ra_answer again = allocate(&read.problem, &ra_best).answer;
        assert_string_equal(written(&read.problem, &again), text);
        assert_true(ra_score_answer(&problem, &answer, &pool).total ==
                    ra_score_answer(&read.problem, read.answer, &pool).total);
    }
}

static void any_names_stay_text(void **state)
{
    (void)state;
    ra_problem problem = random_function(1, &pool);
    const char **values = ARENA_ZERO(&pool, const char *, problem.n_values);
    const char **insns = ARENA_ZERO(&pool, const char *, problem.n_insns);
    for (value_id id = RA_REGS; id < problem.n_values; id++)
        values[id] = id % 2 ? "a: #b\n@" : "1";
    insns[0] = "\nend\r\x01";
    problem.name = "caf\xc3\xa9 #1\\\nend";
    problem.value_names = values;
    problem.insn_names = insns;
    ra_exercise read = read_one(written(&problem, NULL));
    assert_string_equal(read.problem.name, problem.name);
    assert_int_equal(read.problem.n_values, problem.n_values);
    assert_int_equal(read.problem.n_insns, problem.n_insns);
}

static void an_editor_changes_nothing(void **state)
{
    (void)state;
    ra_exercise plain = read_one("rtlbe-ra 1\nfunction f\nvalue %a\nblock 0\npure def %a\nend\n");
    ra_exercise saved = read_one("\xef\xbb\xbf\r\n# note\r\nrtlbe-ra 1 \r\n\r\n\tfunction\tf\r"
                                 "value %a # one\r\nblock 0\r\n 0 : pure  def %a\r\nend");
    assert_string_equal(written(&saved.problem, NULL), written(&plain.problem, NULL));
}

#define HEAD "rtlbe-ra 1\nfunction f\nvalue %a\nblock 0\n"

static const char *const faults[][2] = {
    {"", "f:1: error: the file is empty"},
    {"\n{}", "f:2: error: expected the header"},
    {"rtlbe-ra 2\nend", "f:1: error: the file has version 2"},
    {"rtlbe-ra 1\nfunction f\nend", "f:2: error: the function has no block"},
    {"rtlbe-ra 1\nanswer g\nend", "f:2: error: no function 'g'"},
    {HEAD "\x01", "f:5: error: byte 0x01 is not text"},
    {HEAD "value %a", "f:5: error: 'a' is declared twice"},
    {HEAD "pure def %b", "f:5: error: no value 'b' has been declared"},
    {HEAD "pure def x32", "f:5: error: expected a register number below 32, but found 32"},
    {HEAD "1: plain", "f:5: error: this is instruction 0"},
    {HEAD "block 99999999999999999999", "f:5: error: expected a number below"},
    {HEAD "block 1 frequency nan", "f:5: error: expected a frequency"},
    {HEAD "block 1 frequency 1,5", "f:5: error: expected a frequency"},
    {HEAD "block 1 frequency 1e30", "f:5: error: expected a frequency of at most"},
    {HEAD "saved x3-x1", "f:5: error: a range of registers must rise"},
    {HEAD "shape s x:1*16", "f:5: error: the widths are"},
    {HEAD "form g\nalternative x0\nalternative x0 x1", "f:7: error: this alternative has 2"},
    {HEAD "edge 0 1\n\nend", "f:5: error: the edge names a block"},
    {HEAD "edge 0 0\n\nend", "f:5: error: no edge can lead to block 0"},
    {HEAD "pure def %a@0\n\nend", "f:5: error: an operand has a position"},
    {HEAD "copy use %a\n\nend", "f:5: error: a copy has a def"},
    {HEAD "branch\nplain\nend", "f:5: error: a branch must end its block"},
    {HEAD "plain\nanswer f\nend", "f:6: error: the answer has no line for instruction 0"},
    {HEAD "plain\nanswer f\n0:\n0:", "f:8: error: instruction 0 is listed twice"},
    {HEAD "end\nplain", "f:6: error: expected the header"},
};

static void each_fault_has_its_line(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        const char *fault = fault_in(faults[i][0], strlen(faults[i][0]), &(ra_workbook){0});
        if (!fault || strncmp(fault, faults[i][1], strlen(faults[i][1])) != 0)
            fail_msg("wanted \"%s\", got \"%s\"", faults[i][1], fault ? fault : "");
    }
}

static void a_file_that_is_cut_anywhere_is_refused(void **state)
{
    (void)state;
    ra_problem problem = random_function(2, &pool);
    ra_answer answer = allocate(&problem, &ra_best).answer;
    const char *text = written(&problem, &answer);
    for (size_t size = 0; size < strlen(text) - 1; size++)
        assert_non_null(fault_in(text, size, &(ra_workbook){0}));
}

static char *line_at(char *text, size_t at)
{
    while (at && text[at - 1] != '\n')
        at--;
    return text + at;
}

/* Most damage keeps to the syntax, so that it reaches the rules and the allocators.  */
static void damage(char *text, uint64_t *random)
{
    static const char *const words[] = {"use",    "def",      "update", "early-def", "early-update",
                                        "plain",  "pure",     "copy",   "constant",  "extend",
                                        "branch", "undefine", "x0",     "v1",        "%0",
                                        "%1",     "none",     ""};
    size_t size = strlen(text), at = random_below(random, size - 1);
    char *line = line_at(text, at);
    const char *from = text + at, *put = "";
    size_t cut = 0, choice = random_below(random, 10);
    if (choice < 6) {
        from += strcspn(from, "0123456789");
        cut = *from != 0;
        put = arena_printf(&pool, "%u", random_below(random, 10));
    } else if (choice < 8) {
        from += strcspn(from, " ");
        from += *from != 0;
        cut = strcspn(from, " :@\n");
        put = words[random_below(random, sizeof words / sizeof *words)];
    } else if (choice == 8) {
        const char *other = line_at(text, random_below(random, size));
        from = line;
        cut = strcspn(line, "\n");
        put = arena_printf(&pool, "%.*s", (int)strcspn(other, "\n") * (int)random_below(random, 2),
                           other);
    } else {
        cut = 1;
        put = arena_printf(&pool, "%c", 1 + random_below(random, 255));
    }
    const char *made = arena_printf(&pool, "%.*s%s%s", (int)(from - text), text, put, from + cut);
    memcpy(text, made, strlen(made) + 1);
}

/* Damage can leave a problem with no answer, but never one that is answered wrongly.  */
static void try_out(const ra_exercise *read, uint64_t seed)
{
    ra_id insn, value;
    if (read->answer && !check_answer(&read->problem, read->answer, &insn, &value, &pool))
        ra_score_answer(&read->problem, read->answer, &pool);
    ra_allocation done = allocate(&read->problem, seed % 2 ? &ra_best : &ra_fast);
    const char *fault = done.fault;
    if (!fault && done.answer.impossible == NO_ID)
        fault = check_answer(&read->problem, &done.answer, &insn, &value, &pool);
    if (fault) {
        fputs(written(&read->problem, NULL), stderr);
        fail_msg("seed %lu: %s", (unsigned long)seed, fault);
    }
}

static void damaged_text_is_refused_or_harmless(void **state)
{
    (void)state;
    enum { TRIES_EACH = 40 };
    uint64_t seed = 0, end = 1600;
    char *range = getenv("RTLBE_SEEDS");
    if (range) {
        seed = strtoull(range, &range, 10);
        end = strtoull(range, NULL, 10);
    }
    unsigned accepted = 0, refused = 0;
    for (const char *whole = NULL; seed < end; seed++) {
        if (!whole || seed % TRIES_EACH == 0) {
            arena_reset(&pool);
            ra_problem problem = random_function(seed / TRIES_EACH, &pool);
            ra_answer answer = allocate(&problem, &ra_fast).answer;
            whole = written(&problem, seed / TRIES_EACH % 4 ? NULL : &answer);
        }
        uint64_t random = seed * 0x9e3779b97f4a7c15;
        char *text = memcpy(ARENA_ZERO(&pool, char, 4 * strlen(whole)), whole, strlen(whole));
        for (unsigned times = 1 + random_below(&random, 2); times; times--)
            damage(text, &random);
        ra_workbook book;
        const char *fault = fault_in(text, strlen(text), &book);
        assert_true(!fault || (!strncmp(fault, "f:", 2) && strtol(fault + 2, NULL, 10) > 0));
        ++*(fault ? &refused : &accepted);
        for (uint32_t i = 0; !fault && i < book.exercises.len; i++)
            try_out(&book.exercises.at[i], seed);
    }
    assert_true(range || (accepted > end / 10 && refused > end / 10));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_functions_read_back_the_same),
        cmocka_unit_test(any_names_stay_text),
        cmocka_unit_test(an_editor_changes_nothing),
        cmocka_unit_test(each_fault_has_its_line),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(damaged_text_is_refused_or_harmless),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_release(&pool);
    return failed;
}
