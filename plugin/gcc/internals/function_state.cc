#include "gcc/gcc.h"

#include "gcc/internals/internals.h"

void start_dataflow(void)
{
    static opt_pass *const pass = find_pass(nullptr, "no-opt dfinit");
    pass->execute(cfun);
}

void end_dataflow(void)
{
    static opt_pass *const pass = find_pass(nullptr, "dfinish");
    make_dataflow_freeable();
    pass->execute(cfun);
}

void make_dataflow_freeable(void)
{
    df_lr->problem->alloc_fun(nullptr);
}

unsigned estimate_real_insns(void)
{
    unsigned all = get_max_uid();
    return MIN(all - (MAY_HAVE_DEBUG_INSNS ? crtl->emit.x_cur_debug_insn_uid : 0), all);
}

void set_incoming_alias_bases(const_hard_reg_set incoming)
{
    rtx *bases = this_target_rtl->x_static_reg_base_value;
    for (unsigned regno = R0_REGNUM + NUM_ARG_REGS; regno <= R28_REGNUM; regno++)
        bases[regno] = TEST_HARD_REG_BIT(incoming, regno) ? bases[R0_REGNUM] : NULL_RTX;
}

void set_save_offset(unsigned regno, poly_int64 offset)
{
    cfun->machine->frame.reg_offset[regno] = offset;
}

void protect_asm_addresses(rtx_insn *insn)
{
    rtx pattern = PATTERN(insn);
    if (GET_CODE(pattern) != PARALLEL || asm_noperands(pattern) <= 0)
        return;
    for (int i = 0; i < XVECLEN(pattern, 0); i++) {
        rtx part = XVECEXP(pattern, 0, i), reg = GET_CODE(part) == CLOBBER ? XEXP(part, 0) : pc_rtx;
        if (REG_P(reg) && GP_REGNUM_P(REGNO(reg)) && !fixed_regs[REGNO(reg)])
            emit_insn_before(gen_rtx_CLOBBER(VOIDmode, gen_rtx_REG(Pmode, REGNO(reg))), insn);
    }
}
