#include "gcc/gcc.h"

#include "gcc/internals/internals.h"
#include "gcc/options.h"
#include "gcc/ra/duties.h"
#include "gcc/runner.h"
#include "gcc/target/aliasing.h"
#include "gcc/target/machine.h"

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

static void settle_dataflow(void)
{
    if (optimize > 1 && df_live)
        df_remove_problem(df_live);
    warn_about_setjmp();
    /* Unoptimised code has not been analysed since SME's hidden calls were added to it.  */
    df_process_deferred_rescans();
    df_compute_regs_ever_live(false);
    /* To save big-endian vectors, the target looks for a predicate that is dead at both ends.  */
    if (BYTES_BIG_ENDIAN && crtl->abi->id() == ARM_PCS_SVE)
        df_analyze();
}

void prepare_function(void)
{
    machine_refresh();
    clear_bb_flags();
    if (df)
        settle_dataflow();
    choose_frame_pointer();
    if (df)
        df_set_flags(DF_NO_INSN_RESCAN);
    mark_saved_registers();
}

void diagnose_frame(void)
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

bool ra_forbids(const opt_pass *pass)
{
    if (!reload_completed || !crtl->has_asm_statement || strcmp(pass->name, "late_combine"))
        return false;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONDEBUG_INSN_P(insn) && asm_noperands(PATTERN(insn)) > 0) {
            extract_insn(insn);
            for (int i = 0; i < recog_data.n_operands; i++)
                if (strchr(recog_data.constraints[i], 'X'))
                    return true;
        }
    return false;
}

void hand_back(void)
{
    if (!df)
        return;
    if (optimize)
        cleanup_cfg(CLEANUP_EXPENSIVE);
    if (optimize && crtl->has_asm_statement && !runner_wants(PASS_POSTRELOAD))
        for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
            if (NONDEBUG_INSN_P(insn))
                protect_asm_addresses(insn);
    df_finish_pass(false);
    df_scan_alloc(nullptr);
    df_scan_blocks();
    if (optimize > 1) {
        df_live_add_problem();
        df_live_set_all_dirty();
    }
    if (optimize)
        df_analyze();
    else
        make_dataflow_freeable();
    if (optimize || flag_var_tracking)
        refresh_base_addresses();
}
