/* Decides, at each gate between vregs and the end, whether GCC's pass has anything to do.  A pass
   that is not listed here is one that an option has turned on, so it gets its dataflow, and the
   function takes no more shortcuts.  */
#include "gcc/gcc.h"
#include "stringpool.h"
#include "attribs.h"
#include "opts.h"
#include "toplev.h"

#include "gcc/internals/internals.h"
#include "gcc/options.h"
#include "gcc/shortcuts/jobs.h"
#include "gcc/shortcuts/shortcuts.h"
#include "gcc/target/plain_access.h"

enum verdict {
    RUN,     /* The pass has work, for which it needs no dataflow.  */
    IDLE,    /* It would change nothing.  */
    DONE,    /* Its work has been done for it.  */
    RUN_ALL, /* It runs, and so does all that follows.  */
};

static struct {
    bool allowed;       /* In this compilation.  */
    bool taking;        /* In the current function, so far.  */
    bool owes_dataflow; /* The function has passed the place where GCC sets that up.  */
    opt_pass *finish;
    /* Under verify: a pass that runs though it was found idle, and the code as it was before.  */
    const opt_pass *on_trial;
    uint64_t fingerprint;
} state;

static bool verifying(void)
{
    return options.verify || flag_checking;
}

static void report_wrong_shortcut(const opt_pass *pass)
{
    error_at(DECL_SOURCE_LOCATION(current_function_decl),
             "rtlbe: the shortcut past %qs fails verification in %qs", pass->name,
             function_symbol(current_function_decl));
}

static verdict run(void)
{
    return RUN;
}

static verdict idle(void)
{
    return IDLE;
}

/* The flow graph was cleaned up by the pass before, which leaves only its blocks to renumber.  */
static verdict clean_up_again(void)
{
    if (flag_crossjumping)
        return RUN_ALL;
    compact_blocks();
    return IDLE;
}

static verdict delete_dead_code(void)
{
    if (flag_thread_jumps)
        return RUN_ALL;
    if (!delete_trivially_dead_insns(get_insns(), max_reg_num()))
        return clean_up_again();
    cleanup_cfg(0);
    return DONE;
}

/* Asking a splitter uses up label numbers if it makes a loop, as only those of volatile patterns
   do.  */
static bool may_be_split(rtx_insn *insn)
{
    rtx pattern = PATTERN(insn);
    if (plain_access(insn) || GET_CODE(pattern) == USE || GET_CODE(pattern) == CLOBBER)
        return false;
    rtx set = single_set(insn);
    bool may_loop = GET_CODE(pattern) == SET ? GET_CODE(SET_SRC(pattern)) == UNSPEC_VOLATILE
                                             : !CALL_P(insn) && volatile_insn_p(pattern);
    return (set && set_noop_p(set)) || may_loop || split_insns(pattern, insn);
}

static verdict look_for_splits(void)
{
    /* A splitter that answers also uses up numbers of insns and pseudos, which these would show.  */
    if (flag_print_asm_name || flag_verbose_asm || flag_dump_final_insns)
        return RUN;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONDEBUG_INSN_P(insn) && may_be_split(insn))
            return RUN;
    return IDLE;
}

static verdict do_without_dataflow(void)
{
    if (!mark_named_registers())
        return RUN_ALL;
    if (verifying() && !scan_agrees())
        report_wrong_shortcut(current_pass);
    state.owes_dataflow = true;
    return DONE;
}

static verdict run_all_if_zeroing(void)
{
    return flag_zero_call_used_regs & zero_regs_flags::ENABLED ||
                   lookup_attribute("zero_call_used_regs", DECL_ATTRIBUTES(cfun->decl))
               ? RUN_ALL
               : IDLE;
}

static verdict choose_branches(void)
{
    return shorten_all_branches() ? IDLE : RUN;
}

struct shortcut {
    const char *name;
    verdict (*take)(void);
};

static const shortcut shortcuts[] = {
    {"into_cfglayout", run},
    {"jump", delete_dead_code},
    {"reginfo", run},
    {"outof_cfglayout", run},
    {"split1", look_for_splits},
    {"no-opt dfinit", do_without_dataflow},
    {"*stack_ptr_mod", idle}, /* Only targets with delay slots read what it finds.  */
    {"mode_sw",
     idle}, /* It serves SME, and asmcons asm statements.  Both end the shortcuts earlier.  */
    {"asmcons", idle},
    {"*all-postreload", run},
    {"jump2", clean_up_again},
    {"*leaf_regs", idle},
    {"stack", run},
    {"*all-late_compilation", run},
    {"zero_call_used_regs", run_all_if_zeroing},
    {"alignments", run},
    {"*free_cfg", run},
    {"barriers", run},
    {"split5", look_for_splits},
    {"eh_ranges", run},
    {"bti", run},
    {"shorten", choose_branches},
    {"nothrow", run},
    {"dwarf2", run},
    {"dfinish", run},
    {"*clean_state", run},
};

/* The passes that the shortcuts name, in the same order.  Null for one that this GCC lacks.  */
static const opt_pass *shortcut_passes[ARRAY_SIZE(shortcuts)];

static bool is_ours(const opt_pass *pass)
{
    return startswith(pass->name + (pass->name[0] == '*'), "rtlbe_");
}

static verdict take_shortcut(void)
{
    for (unsigned i = 0; i < ARRAY_SIZE(shortcuts); i++)
        if (shortcut_passes[i] == current_pass)
            return shortcuts[i].take();
    return is_ours(current_pass) ? RUN : RUN_ALL;
}

/* Changes when an element of the chain is added, removed or given to another block, and when a
   jump gets another target or length.  */
static uint64_t fingerprint(void)
{
    uint64_t sum = 0;
    auto add = [&sum](uint64_t word) { sum = (sum ^ sum >> 32 ^ word) * 0x9e3779b97f4a7c15; };
    for (rtx_insn *element = get_insns(); element; element = NEXT_INSN(element)) {
        add(uintptr_t(element));
        add(GET_CODE(element));
        if (INSN_P(element) && BLOCK_FOR_INSN(element))
            add(BLOCK_FOR_INSN(element)->index);
        if (JUMP_P(element)) {
            add(uintptr_t(JUMP_LABEL(element)));
            add(epilogue_completed ? get_attr_length(element) : 0);
        }
    }
    return sum;
}

static void begin_trial(void)
{
    state.on_trial = current_pass;
    state.fingerprint = fingerprint();
}

static void end_trial(void)
{
    if (state.on_trial && fingerprint() != state.fingerprint)
        report_wrong_shortcut(state.on_trial);
    state.on_trial = nullptr;
}

void shortcuts_gate(bool *open)
{
    end_trial();
    if (current_pass == state.finish && state.owes_dataflow) {
        *open &= df != nullptr;
        state.owes_dataflow = state.taking = false;
    }
    if (!state.taking || !*open)
        return;
    verdict found = take_shortcut();
    if (found == RUN_ALL) {
        state.taking = false;
        if (state.owes_dataflow)
            require_dataflow();
    } else if (found == IDLE && verifying()) {
        begin_trial();
    } else {
        *open = found == RUN;
    }
}

void shortcuts_begin_function(bool ours)
{
    state.taking = state.allowed && ours && !optimize && !cfun->pass_startwith;
    state.owes_dataflow = false;
}

/* Finds the shortcuts' passes from FIRST on.  False if any pass there is dumped or is another
   plugin's.  */
static bool find_passes(opt_pass *first)
{
    for (opt_pass *pass = first; pass; pass = pass->next) {
        if (is_dumped(pass) || !(is_pass_of_gcc(pass) || (pass->name && is_ours(pass))) ||
            !find_passes(pass->sub))
            return false;
        for (unsigned i = 0; i < ARRAY_SIZE(shortcuts); i++)
            if (!strcmp(pass->name, shortcuts[i].name))
                shortcut_passes[i] = pass;
    }
    return true;
}

/* -fenable-rtl-PASS and -fdisable-rtl-PASS break the order that the shortcuts rely on.  */
void shortcuts_install(const char *plugin_name)
{
    state.finish = find_pass(nullptr, "dfinish");
    state.allowed = !profile_report && option_arguments(OPT_fenable_).is_empty() &&
                    option_arguments(OPT_fdisable_).is_empty() && !has_onlookers(plugin_name) &&
                    find_passes(find_pass(nullptr, "expand")->next);
}
