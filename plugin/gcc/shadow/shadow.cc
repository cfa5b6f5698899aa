#include "gcc/gcc.h"

#include "gcc/internals/internals.h"
#include "gcc/shadow/process.h"
#include "gcc/shadow.h"

static struct {
    run_result own;
    bool started;
    run_status *status; /* Null unless the fork succeeded.  */
    int fork_errno;
    int dump; /* The number of some shadowed pass's.  */
} shadow;

void shadow_install(journal *functions)
{
    shadow.own.functions = functions;
    process_capture_assembly(&shadow.own);
}

void shadow_start(const vec<int> &dumps)
{
    if (shadow.started)
        return;
    shadow.started = true;
    shadow.dump = dumps[0];
    shadow.status = process_fork();
    shadow.fork_errno = errno;
    if (in_shadow_process())
        keep_only_dumps(dumps);
}

void shadow_note_progress(pass_id pass)
{
    shadow.status->function = shadow.own.functions->length() - 1;
    shadow.status->pass = pass;
}

unsigned shadow_text_length(void)
{
    fflush(asm_out_file);
    return shadow.own.text.length();
}

bool shadow_compares_final(void)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (options.mode[pass] == RUN_SHADOW && !(pass_table[pass].traits & SAME_CODE))
            return false;
    return options.mode[PASS_FINAL] == RUN_SHADOW;
}

/* Gives an error under strict.  Otherwise gives a warning that neither -Werror, which would cost
   the real output, nor a place in a system header can change.  */
static void ATTRIBUTE_GCC_DIAG(2, 3) complain(location_t where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    auto_diagnostic_group group;
    warning_policy policy = exchange_warning_policy({false, true});
    emit_diagnostic_valist(options.strict ? DK_ERROR : DK_WARNING, where, 0, format, &arguments);
    exchange_warning_policy(policy);
    va_end(arguments);
}

struct span {
    const char *start, *end;
};

static span text_of(const run_result &run, unsigned start, unsigned end)
{
    return {run.text.begin() + start, run.text.begin() + end};
}

/* Removes the first line from TEXT and gives it, with its newline.  */
static span take_line(span *text)
{
    span line = {text->start, text->start};
    while (line.end < text->end && *line.end++ != '\n')
        continue;
    text->start = line.end;
    return line;
}

static int printed_length(span line)
{
    return line.end - line.start - (line.end > line.start && line.end[-1] == '\n');
}

/* Describes in RECORD the first line at which OURS and GCCS differ, if there is one.  */
static bool find_difference(span ours, span gccs, pass_record *record)
{
    for (int number = 1; ours.start < ours.end || gccs.start < gccs.end; number++) {
        span a = take_line(&ours), b = take_line(&gccs);
        if (a.end - a.start == b.end - b.start && !memcmp(a.start, b.start, a.end - a.start))
            continue;
        snprintf(record->mismatch, sizeof record->mismatch,
                 "line %d of its text is \"%.*s\" where GCC writes \"%.*s\"", number,
                 printed_length(a), a.start, printed_length(b), b.start);
        return true;
    }
    return false;
}

static void compare_final(const run_result &real, const run_result &ours)
{
    bool differs = false;
    for (unsigned i = 0; i < ours.functions->length(); i++) {
        function_record *a = &(*ours.functions)[i];
        const function_record *b = &(*real.functions)[i];
        differs |= find_difference(text_of(ours, a->text_start, a->text_end),
                                   text_of(real, b->text_start, b->text_end), &a->pass[PASS_FINAL]);
    }
    pass_record rest;
    if (!differs && find_difference(text_of(ours, 0, ours.text.length()),
                                    text_of(real, 0, real.text.length()), &rest))
        complain(UNKNOWN_LOCATION, "rtlbe: shadow mismatch in final outside any function: %s",
                 rest.mismatch);
}

static void report_mismatches(const journal &functions)
{
    for (const function_record &function : functions)
        for (int pass = 0; pass < PASS_COUNT; pass++)
            if (const char *mismatch = function.pass[pass].mismatch; *mismatch)
                complain(function.location, "rtlbe: shadow mismatch in %s for %qs: %s",
                         pass_table[pass].name, function.symbol, mismatch);
}

/* Both runs meet the same functions in the same order, so the real one can name the other's.  */
static void name_functions(const journal &real, journal *ours)
{
    ours->truncate(MIN(ours->length(), real.length()));
    for (unsigned i = 0; i < ours->length(); i++) {
        (*ours)[i].symbol = real[i].symbol;
        (*ours)[i].location = real[i].location;
    }
}

/* Fills in OURS and reports on it.  False if the shadow run has no complete assembly.  */
static bool collect_and_compare(run_result *ours)
{
    const journal &real = *shadow.own.functions;
    if (!shadow.status) {
        complain(UNKNOWN_LOCATION, "rtlbe: cannot start the shadow run: %s",
                 xstrerror(shadow.fork_errno));
        return false;
    }
    process_collect(ours);
    name_functions(real, ours->functions);
    if (shadow.status->complete && shadow_compares_final())
        compare_final(shadow.own, *ours);
    report_mismatches(*ours->functions);
    if (!ours->notes.remarks.is_empty())
        write_as_remarks(shadow.dump, ours->notes.remarks);
    if (shadow.status->complete)
        own_notebook.problems = ours->notes.problems;
    if (shadow.status->complete && options.record)
        record_shadow_run(&shadow.own, ours);
    if (!shadow.status->complete) {
        const function_record &last = real[MIN(shadow.status->function, real.length() - 1)];
        complain(last.location, "rtlbe: the shadow run failed in %s for %qs: %s",
                 pass_table[shadow.status->pass].name, last.symbol, shadow.status->failure);
    }
    return shadow.status->complete;
}

bool wants_side_files(void)
{
    return !flag_wpa && !flag_syntax_only && !flag_preprocess_only && !flag_compare_debug &&
           aux_base_name;
}

void remove_old_side_file(const char *suffix)
{
    const char *name = ACONCAT((aux_base_name, suffix, nullptr));
    if (struct stat status; stat(name, &status) == 0 && S_ISREG(status.st_mode))
        unlink(name);
}

static bool write_file(const char *name, const vec<char> &text)
{
    FILE *file = fopen(name, "w");
    bool written = file && fwrite(text.address(), 1, text.length(), file) == text.length();
    return file && fclose(file) == 0 && written;
}

bool write_side_file(const char *name, const vec<char> &text)
{
    struct stat status;
    bool is_special = lstat(name, &status) == 0 && !S_ISREG(status.st_mode);
    char *partial = xasprintf("%.*s.rtlbe-%d.partial", int(lbasename(name) - name), name, getpid());
    bool written = is_special ? write_file(name, text)
                              : write_file(partial, text) && rename(partial, name) == 0;
    if (!written) {
        error_at(UNKNOWN_LOCATION, "rtlbe: cannot write %qs: %m", name);
        unlink(partial);
    }
    free(partial);
    return written;
}

journal shadow_finish(void)
{
    journal functions = vNULL;
    if (shadow.own.text.is_empty()) /* As under -E, -fsyntax-only and LTO's analysis stage.  */
        return functions;

    run_result ours = {&functions, vNULL, {}};
    const vec<char> *text = nullptr;
    if (seen_error() || werrorcount) {
        if (shadow.status)
            process_abandon();
    } else if (!shadow.started)
        text = &shadow.own.text;
    else if (collect_and_compare(&ours))
        text = &ours.text;

    const char *name = ACONCAT((aux_base_name, ".rtlbe.s", nullptr));
    if (wants_side_files() && !(text && write_side_file(name, *text)))
        unlink(name);
    return functions;
}
