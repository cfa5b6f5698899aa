/* Does without GCC's dataflow.  In unoptimised code the target asks it only which hard registers
   are ever live, and our allocator which ones the caller reads.  */
#include "gcc/gcc.h"

#include "gcc/internals/internals.h"
#include "gcc/shortcuts/jobs.h"
#include "gcc/shortcuts/shortcuts.h"

static HARD_REG_SET ever_live(void)
{
    HARD_REG_SET live = {};
    for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        if (df_regs_ever_live_p(regno))
            SET_HARD_REG_BIT(live, regno);
    return live;
}

static void set_ever_live(const_hard_reg_set live)
{
    for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        df_set_regs_ever_live(regno, TEST_HARD_REG_BIT(live, regno));
}

void require_dataflow(void)
{
    if (df)
        return;
    HARD_REG_SET marked = ever_live();
    start_dataflow();
    set_ever_live(ever_live() | marked);
    df_compute_regs_ever_live(false);
    make_dataflow_freeable();
}

static void add_register(rtx reg, void *set)
{
    if (HARD_REGISTER_P(reg))
        add_to_hard_reg_set((HARD_REG_SET *)set, GET_MODE(reg), REGNO(reg));
}

static HARD_REG_SET read_by_caller(void)
{
    HARD_REG_SET read = {};
    SET_HARD_REG_BIT(read, HARD_FRAME_POINTER_REGNUM);
    diddle_return_value(add_register, &read);
    return read;
}

static boundary_registers boundary_in_dataflow(void)
{
    boundary_registers found;
    REG_SET_TO_HARD_REG_SET(found.defined_at_entry, df->entry_block_defs);
    REG_SET_TO_HARD_REG_SET(found.read_at_exit, df->exit_block_uses);
    return found;
}

HARD_REG_SET registers_read_at_exit(void)
{
    return df ? boundary_in_dataflow().read_at_exit : read_by_caller();
}

/* Adds the hard registers in X to NAMED.  False if X holds an asm, whose clobbers GCC looks up in
   its dataflow, or a part of a hard register.  */
static bool collect(rtx x, HARD_REG_SET *named)
{
    if (!x || CONSTANT_P(x))
        return true;
    if (REG_P(x)) {
        add_register(x, named);
        return true;
    }
    if (MEM_P(x))
        return collect(XEXP(x, 0), named);
    if (GET_CODE(x) == SET || BINARY_P(x))
        return collect(XEXP(x, 0), named) && collect(XEXP(x, 1), named);
    if (GET_CODE(x) == ASM_OPERANDS || GET_CODE(x) == ASM_INPUT ||
        (SUBREG_P(x) && REG_P(SUBREG_REG(x)) && HARD_REGISTER_P(SUBREG_REG(x))))
        return false;
    bool plain = true;
    each_part(x, [&](rtx *part) { plain &= collect(*part, named); });
    return plain;
}

static bool collect_from_insn(rtx_insn *insn, HARD_REG_SET *named)
{
    bool plain = collect(PATTERN(insn), named);
    if (CALL_P(insn))
        plain &= collect(CALL_INSN_FUNCTION_USAGE(insn), named);
    for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1))
        if (REG_NOTE_KIND(note) == REG_EQUAL || REG_NOTE_KIND(note) == REG_EQUIV)
            plain &= collect(XEXP(note, 0), named);
    return plain;
}

static bool may_use_sme(void)
{
#ifdef TARGET_SME
    return TARGET_SME || may_switch_streaming_mode();
#else
    return false;
#endif
}

/* The compiler's other readers of dataflow that an unoptimised function can meet in our passes.  */
static bool has_other_readers(void)
{
    return flag_var_tracking || crtl->calls_eh_return || crtl->has_asm_statement ||
           (cfun->calls_setjmp && warn_clobbered) || may_use_sme() ||
           (BYTES_BIG_ENDIAN && crtl->abi->id() == ARM_PCS_SVE);
}

bool mark_named_registers(void)
{
    if (has_other_readers())
        return false;
    HARD_REG_SET named = {};
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONDEBUG_INSN_P(insn) && !collect_from_insn(insn, &named))
            return false;
    set_ever_live(named);
    return true;
}

static boundary_registers boundary_before_allocation;

boundary_registers scanned_boundary(void)
{
    if (df)
        return boundary_in_dataflow();
    HARD_REG_SET eliminated = {};
    SET_HARD_REG_BIT(eliminated, FRAME_POINTER_REGNUM);
    SET_HARD_REG_BIT(eliminated, ARG_POINTER_REGNUM);
    if (!frame_pointer_needed)
        SET_HARD_REG_BIT(eliminated, HARD_FRAME_POINTER_REGNUM);
    return {boundary_before_allocation.defined_at_entry & ~eliminated,
            boundary_before_allocation.read_at_exit & ~eliminated};
}

bool scan_agrees(void)
{
    HARD_REG_SET marked = ever_live();
    start_dataflow();
    boundary_before_allocation = boundary_in_dataflow();
    auto alike = [](const_hard_reg_set a, const_hard_reg_set b) {
        return (a | fixed_reg_set) == (b | fixed_reg_set);
    };
    bool agrees = alike(marked, ever_live()) && alike(read_by_caller(), registers_read_at_exit());
    end_dataflow();
    set_ever_live(marked);
    return agrees;
}
