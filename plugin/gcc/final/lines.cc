/* Tells the debug format which source line each stretch of code comes from.  */
#include "gcc/gcc.h"

#include "gcc/final/final.h"

/* Where LOCATION is, in the current block.  Neighbours often share one, and looking it up is dear. */
static asm_position position_of(writer *out, location_t location)
{
    if (location != out->located) {
        expanded_location source = expand_location(location);
        out->located = location;
        out->position = {source.file, source.line, source.column,
                         discriminator_at(location, out->position.discriminator)};
    }
    return out->position;
}

static void write_row(writer *out, bool is_statement)
{
    asm_position row = out->rows.last;
    out->debug->source_line(row.line, row.column, row.file, row.discriminator, is_statement);
    out->owes_view = false;
    out->row_is_open = true;
}

void lines_begin(writer *out)
{
    bool ignored = DECL_IGNORED_P(current_function_decl);
    bool describes = debug_hooks != &do_nothing_debug_hooks;
    out->tracks_rows = !ignored && (describes || flag_verbose_asm);
    out->tracks_views = !ignored && debug_variable_location_views;
    out->rows.by_column = debug_column_info;
    if (describes || flag_verbose_asm)
        out->rows.last = position_of(out, prologue_location);
    out->rows.last.discriminator = 0;
}

/* A function that debuggers should not see still gets one row for each of its parts.  */
void lines_place_ignored_function(const writer *out)
{
    asm_position entry = out->rows.last;
    if (DECL_IGNORED_P(current_function_decl) && entry.file && entry.line)
        debug_place_ignored_function(entry.line, entry.column, entry.file);
}

/* Repeats the latest row if a variable's location is waiting for a view at this address.  */
void lines_settle_view(writer *out)
{
    if (out->owes_view)
        write_row(out, false);
}

void lines_before_instruction(writer *out, const rtx_insn *insn)
{
    asm_row row = asm_rows_advance(&out->rows, position_of(out, INSN_LOCATION(insn)));
    if (row == ASM_ROW_NONE)
        return lines_settle_view(out);
    if (flag_verbose_asm)
        comment_source_line(out->rows.last);
    /* Where markers exist, they alone say where statements begin.  */
    bool has_markers = cfun->debug_nonbind_markers && MAY_HAVE_DEBUG_MARKER_INSNS;
    write_row(out, row == ASM_ROW_STATEMENT && !has_markers);
}

/* NOTE marks the start of a statement or of an inlined call.  */
void lines_at_marker(writer *out, const rtx_insn *note)
{
    location_t location = NOTE_MARKER_LOCATION(note);
    if (!out->tracks_rows || RESERVED_LOCATION_P(LOCATION_LOCUS(location)))
        return;
    out->rows.forced = true;
    if (asm_rows_advance(&out->rows, position_of(out, location)) == ASM_ROW_NONE)
        return;
    if (NOTE_KIND(note) == NOTE_INSN_INLINE_ENTRY)
        out->debug->inline_entry(LOCATION_BLOCK(location));
    write_row(out, true);
}
