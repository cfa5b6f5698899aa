/* The allocation pass, which stands for GCC's `ira' and `reload': read the function, decide, lay
   out the frame, write back, and leave GCC's own records as later passes expect them.  */
#include "gcc/gcc.h"

#include "alias.h"
#include "ira.h"
#include "reload.h"
#include "print-rtl.h"
#include "tree-pretty-print.h"

#include "gcc/options.h"
#include "gcc/check/allocation.h"
#include "gcc/ra/crossing.h"
#include "gcc/ra/legalise.h"
#include "gcc/ra/write.h"
#include "gcc/record/record.h"

extern "C" {
#include "core/ra/allocate.h"
#include "core/ra/model/print.h"
#include "core/support/format.h"
}

/* GCC's warning reads its own register statistics.  */
static void warn_about_setjmp(void)
{
    if (!warn_clobbered || !cfun->calls_setjmp)
        return;
    df_note_add_problem();
    df_analyze();
    regstat_init_n_sets_and_refs();
    regstat_compute_ri();
    generate_setjmp_warnings();
    regstat_free_ri();
    regstat_free_n_sets_and_refs();
}

static bool is_nonlocal_target(void)
{
    for (rtx_insn_list *label = nonlocal_goto_handler_labels; label; label = label->next())
        if (LABEL_P(label->insn()))
            return true;
    return false;
}

/* Marks the registers that the prologue must save whatever we allocate: those that a callee with
   another ABI destroys, and all of them where a non-local goto skips the callees' epilogues.  */
static void mark_saved_registers(void)
{
    if (cfun->has_nonlocal_label && is_nonlocal_target())
        crtl->saves_all_registers = true;
    HARD_REG_SET saved = {};
    if (crtl->saves_all_registers) {
        saved = ~crtl->abi->full_reg_clobbers() & ~fixed_reg_set;
    } else if (options.conventions || crtl->abi->id() != default_function_abi.id()) {
        function_abi_aggregator callees;
        for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
            if (CALL_P(insn))
                callees.note_callee_abi(insn_callee_abi(insn));
        saved = callees.caller_save_regs(*crtl->abi);
    }
    for (unsigned regno = 0; !hard_reg_set_empty_p(saved) && regno < FIRST_PSEUDO_REGISTER; regno++)
        if (TEST_HARD_REG_BIT(saved, regno))
            df_set_regs_ever_live(regno, true);
}

static void prepare(void)
{
    machine_refresh();
    clear_bb_flags();
    if (optimize > 1 && df_live)
        df_remove_problem(df_live);
    warn_about_setjmp();
    /* Unoptimised code has not been analysed since SME's hidden calls were added to it.  */
    df_process_deferred_rescans();
    df_compute_regs_ever_live(false);
    /* To save big-endian vectors, the target looks for a predicate that is dead at both ends.  */
    if (BYTES_BIG_ENDIAN && crtl->abi->id() == ARM_PCS_SVE)
        df_analyze();
    ira_setup_eliminable_regset();
    mark_saved_registers();
    df_set_flags(DF_NO_INSN_RESCAN);
}

/* A general register to keep back for far frame accesses, or 0.  One that needs no save is
   best.  */
static ra_mask next_reserved(const reading *r)
{
    ra_mask unnamed = r->fn.allocatable[RA_GENERAL] & ~r->named;
    ra_mask unsaved = unnamed & ~r->fn.preserved[RA_GENERAL];
    ra_mask choices = unsaved ? unsaved : unnamed;
    return choices & -choices;
}

static insn_id hardest_frame_access(const reading *r)
{
    VEC_EACH (site, r->frame_sites)
        if (asm_noperands(PATTERN(r->insn_origins.at[site->insn].insn)) >= 0)
            return site->insn;
    fatal_error(DECL_SOURCE_LOCATION(current_function_decl),
                "rtlbe: no register is left for reaching the frame of %qD", current_function_decl);
}

/* Finds an allocation whose frame can be reached, or else an instruction that stands in the
   way.  */
static insn_id decide(reading *r, const ra_request *request, ra_allocation *result,
                      stack_layout *stack)
{
    poly_int64 frame_before = frame_offset;
    stack->reserved = 0;
    for (;;) {
        *result = ra_allocate(&r->fn, request, r->pool);
        if (result->fault)
            internal_error("rtlbe: %s", result->fault);
        if (result->answer.impossible != NO_ID)
            return result->answer.impossible;
        lay_out_stack(stack, r, result);
        if (can_reach_frame(stack, r, result))
            return NO_ID;
        frame_offset = frame_before;
        ra_mask reserved = next_reserved(r);
        if (!reserved)
            return hardest_frame_access(r);
        note_retreat(RETREAT_REPEATED);
        stack->reserved |= reserved;
        r->fn.allocatable[RA_GENERAL] &= ~reserved;
    }
}

static void name_everything(reading *r)
{
    const char **values = ARENA_ZERO(r->pool, const char *, r->values.len);
    const char **insns = ARENA_RAW(r->pool, const char *, r->insns.len);
    for (value_id id = RA_REGS; id < r->values.len; id++) {
        rtx pseudo = r->pseudos.at[id];
        char *name =
            pseudo && REG_EXPR(pseudo) ? print_generic_expr_to_str(REG_EXPR(pseudo)) : nullptr;
        values[id] = !pseudo ? "scratch"
                             : arena_printf(r->pool, name ? "r%u:%s (%s)" : "r%u:%s", REGNO(pseudo),
                                            GET_MODE_NAME(GET_MODE(pseudo)), name);
        free(name);
    }
    for (insn_id id = 0; id < r->insns.len; id++)
        insns[id] =
            arena_printf(r->pool, "%s", str_pattern_slim(PATTERN(r->insn_origins.at[id].insn)));
    r->fn.name = function_symbol(current_function_decl);
    r->fn.value_names = values;
    r->fn.insn_names = insns;
}

/* Debug information and variable tracking ask GCC's old allocator where the soft pointers went.
   Its tables are private, but this call fills them, and does little else when it sees no blocks and
   no instructions.  It finds the soft frame pointer only while allocation seems unfinished.  */
static void publish_eliminations(void)
{
    ira_use_lra_p = false;
    max_regno = max_reg_num();
    if (write_symbols == NO_DEBUG && !flag_var_tracking)
        return;
    basic_block entry = ENTRY_BLOCK_PTR_FOR_FN(cfun), first = entry->next_bb;
    entry->next_bb = EXIT_BLOCK_PTR_FOR_FN(cfun);
    start_sequence();
    reload_completed = 0;
    /* The layout stands.  Made again, it would miss what only the instructions show.  */
    auto *lay_out = targetm.compute_frame_layout;
    targetm.compute_frame_layout = [] {};
    grow_reg_equivs();
    calculate_elim_costs_all_insns();
    targetm.compute_frame_layout = lay_out;
    vec_free(reg_equivs);
    reload_completed = 1;
    end_sequence();
    entry->next_bb = first;
}

void ra_yield_to_gcc(void)
{
    ira_use_lra_p = targetm.lra_p();
}

static void diagnose_frame(void)
{
    if (frame_pointer_needed && global_regs[HARD_FRAME_POINTER_REGNUM]) {
        tree variable = global_regs_decl[HARD_FRAME_POINTER_REGNUM];
        error_at(DECL_SOURCE_LOCATION(current_function_decl),
                 "frame pointer required, but reserved");
        inform(DECL_SOURCE_LOCATION(variable), "for %qD", variable);
    }
    if (flag_stack_check != GENERIC_STACK_CHECK)
        return;
    poly_int64 size = cfun->machine->frame.frame_size - crtl->outgoing_args_size;
    if (constant_lower_bound(size) + STACK_CHECK_FIXED_FRAME_SIZE > STACK_CHECK_MAX_FRAME_SIZE)
        warning(0, "frame size too large for reliable stack checking");
}

static void hand_back(void)
{
    if (optimize)
        cleanup_cfg(CLEANUP_EXPENSIVE);
    df_finish_pass(false);
    df_scan_alloc(nullptr);
    df_scan_blocks();
    if (optimize > 1) {
        df_live_add_problem();
        df_live_set_all_dirty();
    }
    /* Unoptimised code needs no liveness, but GCC cannot free a problem that was never set up.  */
    if (optimize)
        df_analyze();
    else
        df_lr->problem->alloc_fun(nullptr);
    /* Variable tracking uses what alias analysis leaves behind, and runs none itself.  */
    if (!optimize && flag_var_tracking) {
        init_alias_analysis();
        end_alias_analysis();
    }
}

void ra_run(const pass_context *context)
{
    bool best = context->effort == EFFORT_BEST || (context->effort == EFFORT_AUTO && optimize);
    make_crossing_jumps_direct();
    ra_check *check = context->verify ? ra_check_begin(context) : nullptr;
    poly_int64 frame_before = frame_offset;
    prepare();

    legaliser fixes = {context->scratch, {}, false, false};
    reading r;
    ra_allocation result;
    stack_layout stack;
    for (;;) {
        read_function(&r, &fixes, best, context->scratch);
        if (context->dump)
            name_everything(&r);
        ra_request request = {best ? &ra_best : &ra_fast,
                              nullptr,
                              context->verify,
                              r.debug_sites.len != 0,
                              context->dump || explanation_wanted(),
                              context->dump_flags & TDF_DETAILS ? context->dump : nullptr};
        insn_id obstacle = decide(&r, &request, &result, &stack);
        if (obstacle == NO_ID)
            break;
        note_retreat(RETREAT_REPEATED);
        relieve_insn(&fixes, &r, obstacle);
    }
    if (result.retreats & RA_RETREAT_TO_FAST)
        note_retreat(RETREAT_TO_FAST);
    if (result.retreats & RA_RETREAT_BUDGET_SPENT)
        note_retreat(RETREAT_BUDGET_SPENT);
    if (context->dump)
        ra_print(context->dump, &result, r.pool);
    if (explanation_wanted() && !seen_error())
        explain_allocation(&r, &result, &stack);

    reload_completed = 1;
    ra_writer w = {&r, &result, &stack, nullptr};
    write_debug_locations(&w);
    write_code(&w);
    diagnose_frame();
    if (check && seen_error())
        ra_check_abandon(check);
    else if (check)
        ra_check_end(check, context, frame_offset, frame_before);
    /* GCC's new dataflow can then reuse the memory.  */
    arena_reset(context->scratch);
    publish_eliminations();
    hand_back();
}
