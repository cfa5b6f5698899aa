/* Writes the elements of the chain that are not instructions: notes, labels and jump tables.  */
#include "gcc/gcc.h"
#include "cgraph.h"
#include "dwarf2out.h"

#include "gcc/final/final.h"

static void define_numbered_label(const char *prefix, int number)
{
    targetm.asm_out.internal_label(asm_out_file, prefix, number);
}

/* Ends the hot part of the function and begins NAME.cold, which has its own unwind entry and
   exception table.  */
static void enter_cold_part(writer *out)
{
    tree function = current_function_decl;
    bool unwinds = dwarf2out_do_frame();
    lines_settle_view(out);
    output_function_exception_table(0);

    in_cold_section_p = true;
    cold_function_name = clone_function_name(function, "cold");
    if (unwinds)
        dwarf2out_switch_text_section();
    lines_place_ignored_function(out);
    switch_to_section(current_function_section());

    const char *name = IDENTIFIER_POINTER(cold_function_name);
    ASM_DECLARE_COLD_FUNCTION_NAME(asm_out_file, name, function);
    /* The unwind entry has just named this label as its start.  */
    if (unwinds)
        define_numbered_label("LFSB", current_function_funcdef_no);
}

static void write_scope_bound(writer *out, tree scope, bool opens)
{
    if (!opens)
        lines_settle_view(out);
    if (!dwarf_debuginfo_p() && debug_info_level < DINFO_LEVEL_NORMAL)
        return;
    app_disable();
    if (!opens)
        return out->debug->end_block(out->rows.last.line, BLOCK_NUMBER(scope));
    debug_begin_scope(out->debug, out->rows.last.line, scope);
    BLOCK_IN_COLD_SECTION_P(scope) = in_cold_section_p;
    TREE_ASM_WRITTEN(scope) = true;
}

static void write_note(writer *out, rtx_insn *note)
{
    switch (NOTE_KIND(note)) {
    case NOTE_INSN_BASIC_BLOCK:
        out->position.discriminator =
            discriminator_in_block(NOTE_BASIC_BLOCK(note), out->position.discriminator);
        return;
    case NOTE_INSN_CFI:
        return dwarf2out_emit_cfi(NOTE_CFI(note));
    case NOTE_INSN_VAR_LOCATION:
        out->owes_view = out->tracks_views;
        return out->debug->var_location(note);
    case NOTE_INSN_BEGIN_STMT:
    case NOTE_INSN_INLINE_ENTRY:
        return lines_at_marker(out, note);
    case NOTE_INSN_BLOCK_BEG:
    case NOTE_INSN_BLOCK_END:
        return write_scope_bound(out, NOTE_BLOCK(note), NOTE_KIND(note) == NOTE_INSN_BLOCK_BEG);

    case NOTE_INSN_PROLOGUE_END:
        return asm_rows_pass_entry_mark(&out->rows);
    case NOTE_INSN_FUNCTION_BEG:
        app_disable();
        out->debug->end_prologue(out->rows.last.line, out->rows.last.file);
        return asm_rows_pass_entry_mark(&out->rows);
    case NOTE_INSN_EPILOGUE_BEG:
        return out->debug->begin_epilogue(out->rows.last.line, out->rows.last.file);
    case NOTE_INSN_SWITCH_TEXT_SECTIONS:
        return enter_cold_part(out);

    case NOTE_INSN_EH_REGION_BEG:
        return define_numbered_label("LEHB", NOTE_EH_HANDLER(note));
    case NOTE_INSN_EH_REGION_END:
        return define_numbered_label("LEHE", NOTE_EH_HANDLER(note));
    case NOTE_INSN_CFI_LABEL:
        return define_numbered_label("LCFI", NOTE_LABEL_NUMBER(note));
    /* Nothing jumps to these labels any more, but data or debug information has their address.  */
    case NOTE_INSN_DELETED_LABEL:
        return define_numbered_label("L", CODE_LABEL_NUMBER(note));
    case NOTE_INSN_DELETED_DEBUG_LABEL:
        if (CODE_LABEL_NUMBER(note) >= 0)
            define_numbered_label("LDL", CODE_LABEL_NUMBER(note));
        return;
    default:
        return;
    }
}

static void enter_table_section(void)
{
    static_assert(CASE_VECTOR_PC_RELATIVE && !JUMP_TABLES_IN_TEXT_SECTION,
                  "jump tables are read-only data that needs no relocation");
    switch_to_section(targetm.asm_out.function_rodata_section(current_function_decl, false));
}

static void write_label(const writer *out, rtx_code_label *label)
{
    if (NEXT_INSN(label)) {
        align_flags wanted = label_to_alignment(label);
        for (int i = 0; i < 2 && wanted.levels[i].log; i++)
            ASM_OUTPUT_MAX_SKIP_ALIGN(asm_out_file, wanted.levels[i].log, wanted.levels[i].maxskip);
    }
    if (LABEL_NAME(label))
        out->debug->label(label);
    app_disable();

    if (jump_table_for_label(label)) {
        enter_table_section();
        ASM_OUTPUT_ALIGN(asm_out_file, ADDR_VEC_ALIGN(NEXT_INSN(label)));
        ASM_OUTPUT_CASE_LABEL(asm_out_file, "L", CODE_LABEL_NUMBER(label), NEXT_INSN(label));
        return;
    }
    write_label_name(CODE_LABEL_NUMBER(label));
    putc_unlocked(':', asm_out_file);
    putc_unlocked('\n', asm_out_file);
}

static void write_jump_table(const writer *out, rtx_jump_table_data *table)
{
    rtx layout = PATTERN(table);
    gcc_assert(GET_CODE(layout) == ADDR_DIFF_VEC);
    int base = CODE_LABEL_NUMBER(label_ref_label(XEXP(layout, 0)));
    rtvec targets = table->get_labels();

    enter_table_section();
    for (int i = 0; i < GET_NUM_ELEM(targets); i++) {
        int target = CODE_LABEL_NUMBER(label_ref_label(RTVEC_ELT(targets, i)));
        ASM_OUTPUT_ADDR_DIFF_ELT(asm_out_file, layout, target, base);
    }
    switch_to_section(current_function_section());
    if (out->tracks_views)
        out->debug->var_location(table);
}

void write_element(writer *out, rtx_insn *element)
{
    serial_count_element();
    if (element->deleted())
        return;
    switch (GET_CODE(element)) {
    case INSN:
    case JUMP_INSN:
    case CALL_INSN:
        return write_instruction(out, element);
    case NOTE:
        return write_note(out, element);
    case CODE_LABEL:
        return write_label(out, as_a<rtx_code_label *>(element));
    case JUMP_TABLE_DATA:
        return write_jump_table(out, as_a<rtx_jump_table_data *>(element));
    case BARRIER:
        return;
    default:
        fatal_insn("this kind of insn has no assembly:", element);
    }
}
