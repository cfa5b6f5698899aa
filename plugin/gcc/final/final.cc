/* Writes the current function as assembly: its head, each element of its chain, and its tail.  */
#include "gcc/gcc.h"
#include "cgraph.h"
#include "stringpool.h"
#include "attribs.h"
#include "asan.h"

#include "gcc/final/final.h"
#include "gcc/target/machine.h"
#include "gcc/record.h"

/* True if the debug format opens and closes this function's unwind entry itself.  */
static bool debug_format_owns_unwind_entry(void)
{
    return !DECL_IGNORED_P(current_function_decl) &&
           (dwarf_debuginfo_p() || dwarf_based_debuginfo_p());
}

/* With the usual buffer of one page, a tenth of this pass's time goes into system calls.  The GNU C
   library lets a stream change its buffer at any time.  */
static void widen_output_buffer(void)
{
    static char buffer[64 * 1024];
    static bool in_use;
    if (!in_use)
        in_use = setvbuf(asm_out_file, buffer, _IOFBF, sizeof buffer) == 0;
}

static void write_and_dump(writer *out, rtx_insn *element)
{
    if (!out->context->dump && !options.record)
        return write_element(out, element);
    char *text = capture_assembly([=] { write_element(out, element); });
    fputs(text, asm_out_file);
    if (out->context->dump)
        dump_element(out, element, text);
    if (options.record)
        record_assembly(element, text);
    free(text);
}

/* Writes the locations that parameters have on entry, which belong to the view before the first
   row.  Gives the element after them.  */
static rtx_insn *write_entry_locations(writer *out)
{
    rtx_insn *element = get_insns();
    for (; out->tracks_views && element && NOTE_P(element); element = NEXT_INSN(element)) {
        if (NOTE_KIND(element) != NOTE_INSN_VAR_LOCATION && NOTE_KIND(element) != NOTE_INSN_DELETED)
            break;
        write_and_dump(out, element);
    }
    return element;
}

static void check_frame_size(void)
{
    unsigned long size = constant_lower_bound(get_frame_size());
    unsigned long limit = warn_frame_larger_than_size;
    if (size > limit)
        warning(OPT_Wframe_larger_than_, "the frame size of %lu bytes is larger than %lu bytes",
                size, limit);
}

/* Writes all that comes between the function's label and its code.  Gives the first element that
   is left to write.  */
static rtx_insn *write_head(writer *out)
{
    if (FINAL_DEFINES_ASAN_LABEL && flag_sanitize & SANITIZE_ADDRESS)
        asan_function_start();
    lines_begin(out);
    rtx_insn *rest = write_entry_locations(out);

    asm_position entry = out->rows.last;
    if (debug_format_owns_unwind_entry())
        out->debug->begin_prologue(entry.line, entry.column, entry.file);
    else
        dwarf2out_begin_prologue(0, 0, nullptr);
    lines_place_ignored_function(out);

    if (write_symbols != NO_DEBUG)
        mark_scopes();
    check_frame_size();
    targetm.asm_out.function_prologue(asm_out_file);
    return rest;
}

static void write_body(writer *out, rtx_insn *first)
{
    block_comments *blocks = flag_debug_asm ? block_comments_new(out->context->scratch) : nullptr;
    for (rtx_insn *element = first; element; element = NEXT_INSN(element)) {
        if (blocks)
            comment_block_bounds(blocks, element);
        write_and_dump(out, element);
    }
    lines_settle_view(out);
    app_disable();
}

static void write_tail(const writer *out)
{
    asm_position end = out->rows.last;
    out->debug->end_function(end.line);
    targetm.asm_out.function_epilogue(asm_out_file);
    if (debug_format_owns_unwind_entry())
        out->debug->end_epilogue(end.line, end.file);
    else if (dwarf2out_do_frame())
        dwarf2out_end_epilogue(end.line, end.file);
    output_function_exception_table(crtl->has_bb_partition);
}

/* Unwind notes can exist because of -g alone, so the listing that -fcompare-debug compares must
   not have them.  */
static void drop_unwind_notes(void)
{
    for (rtx_insn *element = get_last_insn(), *before; element; element = before) {
        before = PREV_INSN(element);
        int kind = NOTE_P(element) ? NOTE_KIND(element) : NOTE_INSN_MAX;
        if (kind == NOTE_INSN_CFI || kind == NOTE_INSN_CFI_LABEL)
            delete_insn(element);
    }
}

/* Hands the finished function to the debug format, and lets go of its tree of scopes.  */
static void describe_function(const writer *out, tree function)
{
    auto_timevar timer(TV_SYMOUT);
    out->debug->function_decl(function);
    DECL_INITIAL(function) = error_mark_node;
}

static void list_as_constructor_or_destructor(tree function)
{
    rtx symbol = XEXP(DECL_RTL(function), 0);
    if (DECL_STATIC_CONSTRUCTOR(function))
        targetm.asm_out.constructor(symbol, DECL_INIT_PRIORITY(function));
    if (DECL_STATIC_DESTRUCTOR(function))
        targetm.asm_out.destructor(symbol, DECL_FINI_PRIORITY(function));
}

/* Variable tracking turns statement markers into notes.  Where it is off, that is left to us.  */
static void prepare(const pass_context *)
{
    if (MAY_HAVE_DEBUG_MARKER_INSNS && !flag_var_tracking)
        delete_vta_debug_insns(false);
}

static void run(const pass_context *context)
{
    tree function = current_function_decl;
    const char *name = get_fnname_from_decl(function);
    writer out = {};
    out.context = context;
    out.writes_words = words_allowed(context);
    out.row_is_open = true;
    out.debug = DECL_IGNORED_P(function) ? &do_nothing_debug_hooks : debug_hooks;

    if (context->dump)
        dump_heading(context->dump);
    init_recog();
    machine_refresh();
    widen_output_buffer();

    assemble_start_function(function, name);
    write_body(&out, write_head(&out));
    write_tail(&out);
    assemble_end_function(function, name);

    if (flag_dump_final_insns)
        drop_unwind_notes();
    publish_clobbered_registers();
    free_reg_info();
    describe_function(&out, function);
    list_as_constructor_or_destructor(function);
}

const pass_entry final_entry = {run, prepare, nullptr, hand_serial_count_to_gcc};

/* The chain is checked before it is written, and each word as it is.  */
const pass_checker final_checker = {[](const pass_context *context) -> void * {
                                        verify_chain(context);
                                        return nullptr;
                                    },
                                    nullptr};
