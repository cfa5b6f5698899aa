/* Writes machine instructions and asm statements.  */
#include "gcc/gcc.h"
#include "reload.h"

#include "gcc/final/final.h"

static_assert(!HAVE_peephole, "each instruction is written by itself, from its own template");

/* Writes user's assembly through WRITE, between the markers that make the assembler blame the
   source at WHERE for any error in it.  */
template <typename action>
static void write_user_text(writer *out, const char *text, location_t where, action write)
{
    words_note_user_text(text);
    out->writes_words = false;
    expanded_location source = expand_location(where);
    bool marked = source.line && source.file && source.file[0];
    app_enable();
    if (marked)
        fprintf(asm_out_file, ASM_COMMENT_START " %d \"%s\" 1\n", source.line, source.file);
    write();
    if (marked && HAVE_AS_LINE_ZERO)
        fputs(ASM_COMMENT_START " 0 \"\" 2\n", asm_out_file);
}

static void write_basic_asm(writer *out, const_rtx statement)
{
    const char *text = XSTR(statement, 0);
    if (*text)
        write_user_text(out, text, ASM_INPUT_SOURCE_LOCATION(statement),
                        [=] { fprintf(asm_out_file, "\t%s\n", text); });
}

static void write_extended_asm(writer *out, rtx_insn *insn, unsigned count)
{
    rtx *operands = ARENA_RAW(out->context->scratch, rtx, count);
    location_t where;
    const char *text =
        decode_asm_operands(PATTERN(insn), operands, nullptr, nullptr, nullptr, &where);
    /* This makes an operand that cannot be printed the user's error instead of a crash.  */
    this_is_asm_operands = insn;
    if (*text)
        write_user_text(out, text, where, [=] { write_template(out, text, operands, count); });
    this_is_asm_operands = nullptr;
}

/* A weak or hidden callee needs its directive even if the template never prints its name.  */
static void declare_callee(const rtx_insn *call)
{
    rtx target = XEXP(XEXP(get_call_rtx_from(call), 0), 0);
    if (SYMBOL_REF_P(target) && SYMBOL_REF_DECL(target))
        assemble_external(SYMBOL_REF_DECL(target));
}

/* Some patterns write their first lines themselves while they choose a template for the rest.  */
static const char *choose_template(writer *out, rtx_insn *insn)
{
    if (!flag_print_asm_name)
        return get_insn_template(INSN_CODE(insn), insn);
    const char *rest;
    char *first = capture_assembly([&] { rest = get_insn_template(INSN_CODE(insn), insn); });
    out->unnamed = insn;
    comment_pattern_name_within(out, first);
    free(first);
    return rest;
}

static void write_machine_instruction(writer *out, rtx_insn *insn)
{
    app_disable();
    bool commented = flag_verbose_asm || flag_print_asm_name || flag_dump_rtl_in_asm;
    if (!commented && !out->tracks_views && !out->context->dump && write_plain_access(out, insn))
        return;
    set_current_address(insn);
    cleanup_subreg_operands(insn);
    if (flag_dump_rtl_in_asm)
        comment_rtl(insn);
    if (!select_alternative(insn))
        fatal_insn_not_found(insn);
    FINAL_PRESCAN_INSN(insn, recog_data.operand, recog_data.n_operands);

    const char *text = choose_template(out, insn);
    if (text[0] == '#' && !text[1])
        fatal_insn("this insn should have been split:", insn);
    if (CALL_P(insn))
        declare_callee(insn);
    if (*text)
        write_template(out, text, recog_data.operand, MAX_RECOG_OPERANDS);
    out->unnamed = nullptr;

    /* The debug format labels return addresses, and starts the views afresh after any code.  */
    if (CALL_P(insn) || out->tracks_views)
        out->debug->var_location(insn);
}

void write_instruction(writer *out, rtx_insn *insn)
{
    rtx pattern = PATTERN(insn);
    if (GET_CODE(pattern) == USE || GET_CODE(pattern) == CLOBBER)
        return;
    if (out->tracks_rows)
        lines_before_instruction(out, insn);
    if (recog_memoized(insn) >= 0)
        return write_machine_instruction(out, insn);

    rtx lead = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
    if (GET_CODE(lead) == ASM_INPUT)
        return write_basic_asm(out, lead);
    int count = asm_noperands(pattern);
    if (count < 0)
        fatal_insn_not_found(insn);
    write_extended_asm(out, insn, count);
}
