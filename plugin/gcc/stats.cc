/* The table that the stats argument prints.  */
#include "gcc/gcc.h"

#include "gcc/journal.h"
#include "gcc/shadow.h"

const retreat_name retreat_names[RETREAT_COUNT] = {
    {"restarted-as-fast", "best started again as fast"},
    {"budget-spent", "the budget of work was spent"},
    {"allocation-repeated", "the allocation was repeated"},
    {"needed-live-ranges", "fast needed live ranges"},
};

const char *const change_names[CHANGE_KIND_COUNT] = {
#define KIND(id, pass, text) text,
    CHANGE_KINDS(KIND)
#undef KIND
};

static const pass_id change_passes[CHANGE_KIND_COUNT] = {
#define KIND(id, pass, text) PASS_##pass,
    CHANGE_KINDS(KIND)
#undef KIND
};

static bool is_stack_slot(const_rtx x)
{
    if (!MEM_P(x))
        return false;
    const_rtx address = XEXP(x, 0);
    return reg_mentioned_p(stack_pointer_rtx, address) ||
           reg_mentioned_p(frame_pointer_rtx, address) ||
           reg_mentioned_p(arg_pointer_rtx, address) ||
           (frame_pointer_needed && reg_mentioned_p(hard_frame_pointer_rtx, address));
}

static bool is_register(const_rtx x)
{
    return REG_P(SUBREG_P(x) ? SUBREG_REG(x) : x);
}

static void measure_insn(const rtx_insn *insn, code_size *size)
{
    const_rtx set = single_set(insn);
    if (set && set_noop_p(set))
        return;
    unsigned stored = 0, accessed = 0;
    each_expression(PATTERN(insn), [&](rtx x) {
        stored += GET_CODE(x) == SET && is_stack_slot(SET_DEST(x));
        accessed += is_stack_slot(x);
    });
    size->instructions++;
    size->copies += set && is_register(SET_DEST(set)) && is_register(SET_SRC(set));
    size->stack_stores += stored > 0;
    size->stack_loads += accessed > stored;
}

code_size measure_code(void)
{
    code_size size = {};
    for (const rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONDEBUG_INSN_P(insn) && GET_CODE(PATTERN(insn)) != USE &&
            GET_CODE(PATTERN(insn)) != CLOBBER)
            measure_insn(insn, &size);
    size.frame_bytes =
        constant_lower_bound(reload_completed ? cfun->machine->frame.frame_size
                                              : get_frame_size() + crtl->outgoing_args_size);
    return size;
}

/* The sums over all functions for one pass.  */
struct totals {
    unsigned long taken, mismatches;
    double seconds;
    code_size size;
};

static totals add_up(const journal &functions, int pass)
{
    totals sum = {};
    for (const function_record &function : functions) {
        const pass_record &record = function.pass[pass];
        sum.taken += record.taken;
        sum.mismatches += record.mismatch[0] != '\0';
        sum.seconds += record.seconds;
        sum.size.instructions += record.size.instructions;
        sum.size.copies += record.size.copies;
        sum.size.stack_loads += record.size.stack_loads;
        sum.size.stack_stores += record.size.stack_stores;
        sum.size.frame_bytes += record.size.frame_bytes;
    }
    return sum;
}

static void print_retreats(FILE *out, const journal &functions, int pass)
{
    for (int kind = 0; kind < RETREAT_COUNT; kind++) {
        const char *first = nullptr;
        unsigned long count = 0, times = 0;
        for (const function_record &function : functions)
            if (unsigned retreats = function.pass[pass].retreats[kind]) {
                first = first ? first : function.symbol;
                count++;
                times += retreats;
            }
        if (count)
            fprintf(out, "  %s: %lu time%s in %lu function%s, first %s\n", retreat_names[kind].text,
                    times, times == 1 ? "" : "s", count, count == 1 ? "" : "s", first);
    }
}

static unsigned long count_changes(const function_record &function)
{
    unsigned long count = 0;
    for (unsigned each : function.changes)
        count += each;
    return count;
}

static void print_changes(FILE *out, const journal &functions, int pass)
{
    for (int kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        unsigned long count = 0;
        for (const function_record &function : functions)
            count += change_passes[kind] == pass ? function.changes[kind] : 0;
        if (count)
            fprintf(out, "  %8lu  %s\n", count, change_names[kind]);
    }
}

static void print_last_change(FILE *out, const journal &functions)
{
    const function_record *last = nullptr;
    unsigned long count = 0;
    for (const function_record &function : functions) {
        last = count_changes(function) ? &function : last;
        count += count_changes(function);
    }
    if (!last)
        return;
    expanded_location where = expand_location(last->last_change_at);
    fprintf(out, "last change made: %s: %s in %s at %s:%d, number %lu\n",
            pass_table[change_passes[last->last_change]].name, change_names[last->last_change],
            last->symbol, where.file ? where.file : "?", where.line, count);
}

static void print_unmatched(FILE *out, const char *key, const vec<function_glob> &globs)
{
    for (const function_glob &glob : globs)
        if (!glob.matched)
            fprintf(out, "%s=%s matched no function\n", key, glob.pattern);
}

static void print_pass(FILE *out, const journal &functions, int pass)
{
    totals sum = add_up(functions, pass);
    pass_mode mode = options.mode[pass];
    fprintf(out, "%-10s %-8s %9lu %9.3f", pass_table[pass].name, mode_names[mode], sum.taken,
            mode == RUN_OFF ? 0 : sum.seconds);
    if (mode == RUN_SHADOW && pass == PASS_FINAL && !shadow_compares_final())
        fputs("  not compared", out);
    else if (mode == RUN_SHADOW)
        fprintf(out, "  %lu compared, %lu mismatches", sum.taken, sum.mismatches);
    fputc('\n', out);
    print_retreats(out, functions, pass);
    print_changes(out, functions, pass);
}

static void print_side(FILE *out, const char *pass, const char *side, const totals &sum)
{
    fprintf(out, "%-10s %-5s %12lu %8lu %12lu %13lu %11lu %9.3f\n", pass, side,
            sum.size.instructions, sum.size.copies, sum.size.stack_loads, sum.size.stack_stores,
            sum.size.frame_bytes, sum.seconds);
}

static void print_sides(FILE *out, const journal &real, const journal &shadow)
{
    const char *heading = "\nafter      side  instructions   copies  stack loads  stack stores  "
                          "frame size   seconds\n";
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (has_two_sides(pass)) {
            fputs(heading, out);
            heading = "";
            print_side(out, pass_table[pass].name, "GCC", add_up(real, pass));
            print_side(out, pass_table[pass].name, "rtlbe", add_up(shadow, pass));
        }
}

void stats_print(const journal &real, const journal &shadow)
{
    /* One write keeps the table whole when several compilers share a terminal.  */
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    fprintf(out, "rtlbe: %s\npass       mode     functions   seconds\n",
            in_lto_p ? dump_base_name : main_input_filename);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        print_pass(out, options.mode[pass] == RUN_SHADOW ? shadow : real, pass);
    if (shadow.length() == real.length())
        print_sides(out, real, shadow);
    if (!flag_generate_lto || flag_fat_lto_objects) {
        print_unmatched(out, "only", options.only);
        print_unmatched(out, "skip", options.skip);
    }
    if (options.limit != ULONG_MAX && !real.is_empty())
        fprintf(out, "last function taken: %s, number %u\n", real[real.length() - 1].symbol,
                real.length());
    if (options.changes != ULONG_MAX)
        print_last_change(out, real);
    fclose(out);
    fputs(text, stderr);
    free(text);
}
