/* Output templates and line-table rows.  */
#include "unit.h"

#include <stdio.h>

#include "core/asm/encode.h"
#include "core/asm/rows.h"
#include "core/asm/template.h"
#include "core/check/decode.h"

static asm_template_cache cache;

static int release_cache(void **state)
{
    (void)state;
    arena_release(&cache.memory);
    return 0;
}

/* The pieces of SOURCE, with each directive in angle brackets.  */
static const char *shown(const char *source)
{
    static const char *const marks[] = {
        [ASM_END] = "",       [ASM_LINE_BREAK] = "<line>",     [ASM_NOTHING] = "",
        [ASM_SERIAL] = "<=>", [ASM_NO_NUMBER] = "<no number>", [ASM_UNKNOWN] = "<unknown>"};
    static char text[4096];
    char *at = text;
    const asm_piece *piece = asm_template_pieces(&cache, source);
    do {
        at += sprintf(at, "%.*s", (int)piece->length, piece->literal);
        if (piece->directive == ASM_OPERAND)
            at += sprintf(at, "<%.1s%u>", &piece->modifier, piece->operand);
        else
            at += sprintf(at, "%s", marks[piece->directive]);
    } while (piece++->directive != ASM_END);
    return text;
}

static void directives_end_the_literal_text(void **state)
{
    (void)state;
    assert_string_equal(shown(""), "");
    assert_string_equal(shown("ldr\t%w0, [%1]"), "ldr\t<w0>, [<1>]");
    assert_string_equal(shown("%12%S29.4s"), "<12><S29>.4s");
    assert_string_equal(shown("a\n\tb%=:\n"), "a<line>\tb<=>:<line>");
    assert_string_equal(shown("100%%0 {a|b}"), "100%0 {a|b}");
}

static void malformed_directives_are_pieces(void **state)
{
    (void)state;
    assert_string_equal(shown("a %"), "a <unknown>");
    assert_string_equal(shown("%!%0"), "<unknown>!<0>");
    assert_string_equal(shown("%w, %x"), "<no number>, <no number>");
    assert_string_equal(shown("%4294967296 %w-1"), "<4294967295> <w4294967295>");
}

static void a_constant_template_is_cut_once(void **state)
{
    (void)state;
    const char *source = "add\t%0, %1, %2";
    asm_piece *first = (asm_piece *)asm_template_pieces(&cache, source);
    first->operand = 7;
    assert_int_equal(asm_template_pieces(&cache, source)->operand, 7);
}

/* Random templates, made together with what they should give, all pass through one buffer.  */
static void a_reused_buffer_is_read_afresh(void **state)
{
    (void)state;
    static const char *const parts[][2] = {{"mov ", "mov "},    {"%%", "%"},   {"%3,", "<3>,"},
                                           {"%x17 ", "<x17> "}, {"%=", "<=>"}, {"\n", "<line>"}};
    char source[512], expected[512];
    uint32_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        char *in = source, *out = expected;
        *in = *out = 0;
        for (int count = round % 50; count > 0; count--) {
            seed = seed * 1664525 + 1013904223;
            const char *const *part = parts[(seed >> 16) % (sizeof parts / sizeof *parts)];
            in += sprintf(in, "%s", part[0]);
            out += sprintf(out, "%s", part[1]);
        }
        assert_string_equal(shown(source), expected);
    }
}

static const char file[] = "a.c", header[] = "a.h";

static asm_row advance(asm_rows *rows, const char *name, int line, int column, int discriminator)
{
    return asm_rows_advance(rows, (asm_position){name, line, column, discriminator});
}

static void a_row_marks_each_change_of_position(void **state)
{
    (void)state;
    asm_rows rows = {.last = {file, 1, 1, 0}};
    assert_int_equal(advance(&rows, file, 1, 9, 0), ASM_ROW_NONE);
    assert_int_equal(advance(&rows, file, 2, 9, 0), ASM_ROW_STATEMENT);
    assert_int_equal(advance(&rows, NULL, 0, 0, 0), ASM_ROW_NONE);
    assert_int_equal(advance(&rows, file, 2, 9, 3), ASM_ROW_CONTINUATION);
    assert_int_equal(advance(&rows, file, 2, 9, 3), ASM_ROW_NONE);
    assert_int_equal(advance(&rows, header, 2, 9, 3), ASM_ROW_STATEMENT);
    rows.by_column = true;
    assert_int_equal(advance(&rows, header, 2, 4, 3), ASM_ROW_STATEMENT);
}

static void the_second_entry_mark_forces_one_row(void **state)
{
    (void)state;
    asm_rows rows = {.last = {file, 1, 1, 0}};
    for (int mark = 1; mark <= 3; mark++) {
        asm_rows_pass_entry_mark(&rows);
        assert_int_equal(advance(&rows, NULL, 0, 0, 0), ASM_ROW_NONE);
        assert_int_equal(advance(&rows, file, 1, 1, 0),
                         mark == 2 ? ASM_ROW_STATEMENT : ASM_ROW_NONE);
    }
}

static void a_word_means_its_line_and_no_neighbour_does(void **state)
{
    (void)state;
    static const char *const lines[] = {"ldr\tw0, [sp, 28]",
                                        "str\tq31, [x2, -16]",
                                        "ldrb\tw3, [x4]",
                                        "strh\twzr, [x1, 3]",
                                        "ldr\td1, [x0, #0]",
                                        "stp\tx29, x30, [sp, -32]!",
                                        "ldp\tx29, x30, [sp], 32",
                                        "ldp\tx1, x2, [x3]",
                                        "mov\tx29, sp",
                                        "mov\tw0, w1",
                                        "mov\tx0, -5",
                                        "mov\tw7, 65535",
                                        "add\tx0, sp, 0",
                                        "sub\tsp, sp, #48",
                                        "cmp\tw0, 4095",
                                        "cmp\tx1, x2",
                                        "sub\tx0, x1, x2",
                                        "eor\tw0, w1, w2",
                                        "and\tw0, w0, 255",
                                        "lsl\tx0, x1, 3",
                                        "lsl\tw0, w1, 0",
                                        "lsr\tw0, w1, 31",
                                        "asr\tx0, x1, 63",
                                        "nop",
                                        "ret"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        uint32_t word = asm_encode(lines[i]);
        assert_true(check_word_means(word, lines[i]));
        for (unsigned bit = 0; bit < 32; bit++)
            if (check_word_means(word ^ 1U << bit, lines[i]))
                fail_msg("bit %u of %s", bit, lines[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directives_end_the_literal_text),
        cmocka_unit_test(malformed_directives_are_pieces),
        cmocka_unit_test(a_constant_template_is_cut_once),
        cmocka_unit_test(a_reused_buffer_is_read_afresh),
        cmocka_unit_test(a_row_marks_each_change_of_position),
        cmocka_unit_test(the_second_entry_mark_forces_one_row),
        cmocka_unit_test(a_word_means_its_line_and_no_neighbour_does),
    };
    return cmocka_run_group_tests(tests, NULL, release_cache);
}
