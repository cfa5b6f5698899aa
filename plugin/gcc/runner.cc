#include "gcc/gcc.h"
#include "print-rtl.h"
#include "timevar.h"

#include "gcc/internals/internals.h"
#include "gcc/check/stray.h"
#include "gcc/journal.h"
#include "gcc/mark.h"
#include "gcc/record.h"
#include "gcc/runner.h"
#include "gcc/shadow.h"

static struct {
    journal functions; /* Just the current one, unless stats or a shadow run needs them all.  */
    unsigned long selected_count;
    bool selected;  /* The current function is one for our passes.  */
    bool shadowing; /* Some pass is shadowed.  */
    vec<int> shadow_dumps;
    pass_id running;
    pass_record *charged;
    unsigned long n_changes;
    double started;
    arena scratch;
} runner;

void runner_install(void)
{
    runner.shadowing = options_have_mode(RUN_SHADOW);
    if (runner.shadowing)
        shadow_install(&runner.functions);
}

void runner_set_dump(pass_id pass, int number)
{
    if (options.mode[pass] == RUN_SHADOW)
        runner.shadow_dumps.safe_push(number);
}

void runner_begin_function(void)
{
    tree decl = current_function_decl;
    runner.selected = options_select(decl) && runner.selected_count++ < options.limit;
    if (!runner.selected)
        return;
    function_record record = {};
    record.location = DECL_SOURCE_LOCATION(decl);
    if (options.stats || runner.shadowing)
        record.symbol = xstrdup(function_symbol(decl));
    else
        runner.functions.truncate(0);
    runner.functions.safe_push(record);
    if (options.record)
        record_begin_function();
    if (runner.shadowing)
        shadow_start(runner.shadow_dumps);
}

bool runner_will_replace(pass_id pass)
{
    return options.mode[pass] == RUN_REPLACE && runner.selected_count < options.limit &&
           options_select(current_function_decl);
}

static pass_record *record_of(pass_id pass)
{
    return &runner.functions.last().pass[pass];
}

static bool runs_in_shadow(pass_id pass)
{
    return options.mode[pass] == RUN_SHADOW && in_shadow_process();
}

bool runner_wants(pass_id pass)
{
    return runner.selected && (options.mode[pass] == RUN_REPLACE || runs_in_shadow(pass));
}

void note_retreat(retreat_kind kind)
{
    record_of(runner.running)->retreats[kind]++;
}

bool may_change(void)
{
    return runner.n_changes < options.changes;
}

void note_change(change_kind kind, const rtx_insn *insn)
{
    function_record *function = &runner.functions.last();
    runner.n_changes++;
    function->changes[kind]++;
    function->last_change = kind;
    function->last_change_at = insn && INSN_P(insn) && INSN_HAS_LOCATION(insn)
                                   ? LOCATION_LOCUS(INSN_LOCATION(insn))
                                   : function->location;
}

static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

void runner_start_charging(pass_id pass)
{
    if (!options.stats || !runner.selected)
        return;
    runner.charged = record_of(pass);
    runner.started = processor_seconds();
}

void runner_stop_charging(void)
{
    if (runner.charged)
        std::exchange(runner.charged, nullptr)->seconds += processor_seconds() - runner.started;
}

void runner_begin_pass(pass_id pass)
{
    if (runner.selected && runner.shadowing && pass == PASS_FINAL)
        runner.functions.last().text_start = shadow_text_length();
    if (pass == PASS_IRA && runner_wants(PASS_EPILOGUE) && pass_is_inspected(PASS_EPILOGUE))
        remember_stray_accesses();
    if (options.stats)
        runner.started = processor_seconds();
}

void runner_end_pass(pass_id pass)
{
    if (!runner.selected)
        return;
    if (options.stats)
        record_of(pass)->seconds += processor_seconds() - runner.started;
    if (runner.shadowing && pass == PASS_FINAL)
        runner.functions.last().text_end = shadow_text_length();
    else if (options.stats && has_two_sides(pass))
        record_of(pass)->size = measure_code();
    if (options.record && pass == PASS_IRA)
        record_after_allocation();
    if (options.record && pass == PASS_FINAL)
        record_end_function(&runner.functions.last());
}

bool pass_is_inspected(pass_id pass)
{
    return options.verify || flag_checking || runs_in_shadow(pass) || g_timer;
}

static pass_context enter_pass(pass_id pass)
{
    /* Where our result may rightly differ from GCC's, verifying it is the only comparison.  */
    bool shadowed = runs_in_shadow(pass);
    bool verify =
        options.verify || flag_checking || (shadowed && !(pass_table[pass].traits & SAME_CODE));
    pass_context context = {&runner.scratch, dump_file,  verify,
                            options.effort,  dump_flags, shadowed};
    if (shadowed)
        shadow_note_progress(pass);
    runner.running = pass;
    if (g_timer) {
        /* GCC tells its items apart by the addresses of their names.  */
        static const char *names[PASS_COUNT];
        names[pass] = names[pass] ? names[pass] : concat("rtlbe ", pass_table[pass].name, nullptr);
        g_timer->push_client_item(names[pass]);
    }
    /* GCC's services chatter into the dump, which would bury our explanation.  */
    set_dump_file(dump_flags & TDF_DETAILS ? context.dump : nullptr);
    return context;
}

static void leave_pass(const pass_context *context)
{
    set_dump_file(context->dump);
    arena_reset(&runner.scratch);
    if (g_timer)
        g_timer->pop_client_item();
}

void runner_execute(pass_id pass)
{
    const pass_spec &spec = pass_table[pass];
    pass_context context = enter_pass(pass);
    if (pass == PASS_IRA)
        mark_allocation();
    /* An analysis that is only shown or checked does nothing for the function.  */
    record_of(pass)->taken |= !spec.entry.serve || context.compare;
    if (spec.entry.prepare)
        spec.entry.prepare(&context);
    void *copy = context.verify && spec.checker.begin ? spec.checker.begin(&context) : nullptr;
    spec.entry.run(&context);
    if (copy)
        spec.checker.end(copy);
    if (spec.entry.finish)
        spec.entry.finish(&context);
    if (context.verify && !(spec.traits & SAME_CODE) && !seen_error())
        verify_chain(&context);
    leave_pass(&context);
}

void runner_serve(pass_id pass)
{
    runner_begin_pass(pass);
    pass_context context = enter_pass(pass);
    record_of(pass)->taken = true;
    pass_table[pass].entry.serve(&context);
    leave_pass(&context);
    runner_end_pass(pass);
}

void report_verify_failure(const rtx_insn *insn, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = xvasprintf(format, arguments);
    va_end(arguments);
    pretty_printer culprit;
    if (insn)
        print_insn(&culprit, insn, true);

    location_t where = DECL_SOURCE_LOCATION(current_function_decl);
    auto &mismatch = record_of(runner.running)->mismatch;
    if (!runs_in_shadow(runner.running)) {
        error_at(where, "rtlbe: %s fails verification in %qs: %s", pass_table[runner.running].name,
                 function_symbol(current_function_decl), message);
        if (insn)
            inform(INSN_P(insn) && INSN_HAS_LOCATION(insn) ? INSN_LOCATION(insn) : where,
                   "at insn %s", pp_formatted_text(&culprit));
    } else if (!mismatch[0])
        snprintf(mismatch, sizeof mismatch, "%s%s%s", message, insn ? ", at insn " : "",
                 pp_formatted_text(&culprit));
    free(message);
}

/* With -flto the back end runs when linking, and nothing tells a link that it lacks the plugin.
   A command that links as well has it.  */
static void remind_of_link(void)
{
    if (!has_driver() || driver_has("-c'") || driver_has("-S'"))
        inform(UNKNOWN_LOCATION, "rtlbe: with %<-flto%> the back end runs at link time, so the "
                                 "link line needs the plugin and its arguments too");
}

void runner_finish(void)
{
    if ((options.stats || options.strict) && flag_generate_lto && !in_lto_p && !flag_syntax_only &&
        !flag_preprocess_only && !in_shadow_process())
        remind_of_link();
    journal shadow = runner.shadowing ? shadow_finish() : vNULL;
    if (options.record)
        record_finish();
    if (options.problems)
        ra_write_problems();
    if (options.stats && !flag_wpa && !flag_syntax_only && !flag_preprocess_only)
        stats_print(runner.functions, shadow);
}
