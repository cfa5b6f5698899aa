/* The checker of answers: each rule on a right answer and a wrong one, and answers of any bytes.  */
#include "unit.h"

#include <stdlib.h>

#include "core/check/answer.h"
#include "core/ra/allocate.h"
#include "core/ra/model/score.h"
#include "core/ra/model/text.h"
#include "core/support/format.h"
#include "support/random_function.h"

static arena pool;

/* A semicolon ends a line.  */
static const char machine[] =
    "rtlbe-ra 1; function f; allocatable x0-x3,v0-v1; value %a; value %b; value %c;"
    "shape q v:1*16; shape half x:1*4; shape pair x:2*8; value %q q; value %p pair; value %r pair;"
    "clobbers call x0-x1,v0 above-8 v1; clobbers all x0-x31,v0-v31;"
    "form low; alternative x0-x1; alternative v0; form tied commutes 1; "
    "alternative x0-x3 x0-x3=0 x0-x3; form early; alternative &x0-x3 x0-x3;";

typedef struct example {
    const char *problem, *right, *wrong, *fault;
} example;

#define TWO "block 0; plain def %a; plain def %b;"

static const example examples[] = {
    {TWO "plain use %a", "0: x0; 1: x1; 2: x0", "0: x0; 1: x0; 2: x0",
     "2 %a: x0 does not hold the value"},
    {TWO, "0: x0; 1: x1", "0: x0; 1: x4", "1 %b: the operand is in x4, but it takes a register"},
    {TWO, "0: x0; 1: x1", "0: x0; 1: none", "1 %b: the operand has no register"},
    {TWO, "0: x0; 1: x1", "0: removed; 1: x1", "0: it is removed, but has effects"},
    {"block 0; plain use x0", "0: x0", "0: x1", "0: a hard register has become x1"},
    {"block 0; undefine def %a", "0: removed", "0: x0", "0: it only undefines"},
    {"block 0; plain def %a@0 form low", "0: v0 alternative 1", "0: x2",
     "0 %a: the operand is in x2, but its constraint"},
    {"block 0; plain def %a@0 form low only 0", "0: x0", "0: v0 alternative 1",
     "0: it does not allow alternative 1"},
    {"block 0; plain use %a@address", "0: x0", "0: v0", "0 %a: the operand is in v0, but its con"},
    {"block 0; plain def %q", "0: v0", "0: x0", "0 %q: the operand is in x0, but its mode"},
    {"block 0; plain def %p", "0: x2", "0: x3", "0 %p: the operand is in x3, but it takes"},
    {TWO "plain def %c@0 use %a@1 use %b@2 form tied", "0: x0; 1: x1; 2: x1 x0 x1 swapped",
     "0: x0; 1: x1; 2: x1 x0 x1", "2 %c: the operand is in x1, but is tied to one in x0"},
    {"block 0; plain def %c@0 use %a@1 form tied", "0: x0 x0", "0: x0 x1 swapped",
     "0: it is swapped, but"},
    {"block 0; plain def %a@0 use %b@1 form early", "0: x0 x1", "0: x0 x0",
     "0 %a: the operand in x0 overlaps another, and one is written early"},
    {"block 0; plain use %a early-def x0", "0: x1 x0", "0: x0 x0", "0 %a: the operand in x0 over"},
    {"block 0; plain def %p def %a", "0: x0 x2", "0: x0 x1", "0 %p: the operand in x0 overlaps"},
    {"block 0; plain use %a@address use %a@address", "0: x0 x0", "0: x0 x1",
     "0 %a: the operand is in x0, but must match an equal input"},
    {"block 0; copy def %p use %r", "0: removed", "0: x0 x2", "0 %p: a copy of several registers"},
    {TWO "plain clobbers call; plain use %a", "0: v1; 1: x0; 2:; 3: v1", "0: x1; 1: x0; 2:; 3: x1",
     "3 %a: x1 does not hold"},
    {"block 0; plain def %q; plain clobbers call; plain use %q",
     "0: v1; after 0: store 16 slot 0 <- v1; 1:; before 2: load 16 v1 <- slot 0; 2: v1",
     "0: v1; 1:; 2: v1", "2 %q: v1 does not hold"},
    {"block 0; plain def %a; plain use %a", "0: x0; after 0: move 8 x1 <- x0; 1: x1",
     "0: x0; after 0: move 4 x1 <- x0; 1: x1", "1 %a: x1 does not hold"},
    {"block 0 live-out x0; plain def x0; plain def %a", "0: x0; 1: x1", "0: x0; 1: x0",
     ": in block 0, x0 does not hold the value when the block ends"},
    {TWO "edge 0 1; block 1; plain use %a; plain def %b; edge 1 1", "0: x0; 1: x1; 2: x0; 3: x1",
     "0: x0; 1: x1; 2: x0; 3: x0", "2 %a: x0 does not hold"},
    /* The result of a call that may throw.  */
    {"block 0; branch def x0 clobbers call; edge 0 1; block 1; plain def %a; plain use x0",
     "0: x0; 1: x1; 2: x0", "0: x0; 1: x0; 2: x0", "2: x0 does not hold"},
    /* An output that an edge does not deliver.  */
    {TWO "branch def %a; edge 0 1 delivers; edge 0 2; block 1; edge 1 3; block 2;"
         "plain use %a; block 3",
     "0: x0; 1: x2; 2: x1; 3: x0", "0: x0; 1: x2; 2: x0; 3: x0", "3 %a: x0 does not hold"},
    /* The slot is free by the graph, but a longjmp finds it changed.  */
    {"returns-twice; block 0; plain def %a; plain clobbers all; plain use %a; plain def %b;"
     "plain clobbers call",
     "0: x0; after 0: store 8 slot 0 <- x0; 1:; before 2: load 8 x0 <- slot 0; 2: x0; 3: x0;"
     "after 3: store 8 slot 1 <- x0; 4:",
     "0: x0; after 0: store 8 slot 0 <- x0; 1:; before 2: load 8 x0 <- slot 0; 2: x0; 3: x0;"
     "after 3: store 8 slot 0 <- x0; 4:",
     "2 %a: x0 does not hold"},
    {"block 0; constant def %a@0 form low only 0; plain use %a",
     "0: removed; before 1: remat 8 x0 <- 0; 1: x0", "0: removed; before 1: remat 8 v0 <- 0; 1: v0",
     "1: edit 0 rematerialises a constant that cannot be made in v0"},
    {"block 0; pure def %a", "0: removed", "0: removed; after 0: remat 8 x0 <- 0",
     "0: edit 0 rematerialises what is not"},
    {"block 0; branch", "before 0: move 8 x0 <- x1; 0:", "0:; after 0: move 8 x0 <- x1",
     "0: edit 0 follows a branch"},
    {"block 0; edge 0 1; block 1", "block 0: move 8 x0 <- x1", "block 1: move 8 x0 <- x1",
     ": in block 1, edit 0 is in an exit block"},
    {"block 0; plain", "0:", "0:; after 0: move 8 x0 <- x1; before 0: move 8 x0 <- x1",
     "0: edit 1 is listed after one that runs later"},
    {"block 0; plain", "0:", "0:; after 0: move 8 x31 <- x1", "0: edit 0 takes x31, which is not"},
    {"block 0; plain", "0:", "0:; after 0: move z v0 <- v1", "0: edit 0 has a width that nothing"},
    {"block 0; plain def %q", "0: v0", "0: v0; after 0: store 16 slot 0 <- x0",
     "0: edit 0 has a width that nothing"},
    {"block 0; plain", "0:", "0:; after 0: store 8 slot 1000 <- x0", ": the answer counts more"},
};

/* "INSTRUCTION %VALUE: MESSAGE", or null.  */
static const char *verdict(const char *problem, const char *answer)
{
    char *text = (char *)arena_printf(&pool, "%s%s; answer f; %s; end", machine, problem, answer);
    for (char *c = text; (c = strchr(c, ';'));)
        *c = '\n';
    ra_workbook book = {0};
    const char *fault = ra_read_text(&book, problem, text, strlen(text), &pool);
    if (fault)
        fail_msg("%s", fault);
    const ra_exercise *read = book.exercises.at;
    ra_id insn, value;
    fault = check_answer(&read->problem, read->answer, &insn, &value, &pool);
    bool is_named = value != NO_ID && value >= RA_REGS;
    return fault ? arena_printf(&pool, "%s%s%s: %s",
                                insn == NO_ID ? "" : arena_printf(&pool, "%u", insn),
                                is_named ? " %" : "",
                                is_named ? read->problem.value_names[value] : "", fault)
                 : NULL;
}

static void each_rule_tells_right_from_wrong(void **state)
{
    (void)state;
    for (const example *e = examples; e != examples + sizeof examples / sizeof *e; e++) {
        const char *fault = verdict(e->problem, e->right);
        if (fault)
            fail_msg("\"%s\" is refused: %s", e->right, fault);
        fault = verdict(e->problem, e->wrong);
        if (!fault || strncmp(fault, e->fault, strlen(e->fault)) != 0)
            fail_msg("\"%s\": wanted \"%s\", got \"%s\"", e->wrong, e->fault, fault ? fault : "");
    }
}

/* A copy of the SIZE bytes at DATA, with one changed.  It has a block of its own, so that
   reading past it is caught.  */
static void *scramble(void *data, size_t size, uint64_t *random)
{
    uint8_t *copy = memcpy(malloc(size), data, size);
    copy[random_below(random, size)] = random_below(random, random_below(random, 2) ? 8 : 256);
    return copy;
}

static void *damage(const ra_problem *problem, ra_answer *answer, uint64_t *random)
{
    switch (random_below(random, answer->n_edits ? 8 : 4)) {
    case 0:
        return answer->fate = scramble(answer->fate, problem->n_insns, random);
    case 1:
        return answer->alternative = scramble(answer->alternative, problem->n_insns, random);
    case 2:
        return answer->regs = scramble(answer->regs, problem->n_operands, random);
    case 3:
        answer->n_slots[random_below(random, RA_WIDTHS)] = (1U << random_below(random, 32)) - 1;
        return NULL;
    default:
        return answer->edits = scramble(answer->edits, answer->n_edits * sizeof(ra_edit), random);
    }
}

static const ra_answer *given;

static void give(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
    (void)problem;
    (void)host;
    *answer = *given;
}

/* What passes goes on to all that is derived from an answer.  */
static void answers_of_any_bytes_are_survived(void **state)
{
    (void)state;
    enum { FUNCTIONS = 30, TRIES_EACH = 40 };
    unsigned refused = 0;
    for (uint64_t seed = 0; seed < FUNCTIONS; seed++, arena_reset(&pool)) {
        ra_problem problem = random_function(seed, &pool);
        ra_answer right = ra_allocate(&problem, &(ra_request){.allocator = &ra_best}, &pool).answer;
        ra_request request = {&(ra_allocator){RA_VERSION, "any", give}, check_answer,
                              .explain = true};
        for (uint64_t random = seed, tries = 0; tries < TRIES_EACH; tries++) {
            ra_answer answer = right;
            void *copy = damage(&problem, &answer, &random);
            given = &answer;
            if (ra_allocate(&problem, &request, &pool).fault)
                refused++;
            else
                assert_true(ra_score_answer(&problem, &answer, &pool).total >= 0);

            free(copy);
        }
    }
    assert_in_range(refused, FUNCTIONS * TRIES_EACH / 3, FUNCTIONS * TRIES_EACH - 1);
}

static void an_untouched_answer_is_refused(void **state)
{
    (void)state;
    ra_problem problem = random_function(1, &pool);
    ra_id insn, value;
    assert_string_equal(
        check_answer(&problem, &(ra_answer){.impossible = NO_ID}, &insn, &value, &pool),
        "one of the answer's arrays is missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_tells_right_from_wrong),
        cmocka_unit_test(answers_of_any_bytes_are_survived),
        cmocka_unit_test(an_untouched_answer_is_refused),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_release(&pool);
    return failed;
}
