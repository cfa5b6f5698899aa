/* Lets a handler step to the next one and load its address in a single instruction.

       next = pc + 16             next = pc + 16
       run = [pc + 16]     =>     run = [next]        which GCC makes     ldr x16, [x20, 16]!
       run (next, ...)            run (next, ...)

   GCC's auto_inc_dec pass knows the second form, but its propagation has made the first by then.  */
#include "gcc/gcc.h"
#include "context.h"
#include "cselib.h"

#include "gcc/runner.h"
#include "gcc/target/conventions.h"

/* The address in INSN, if that is a load from a pseudo plus a distance that write-back can go.  */
static rtx *near_address(rtx_insn *insn)
{
    rtx set = NONJUMP_INSN_P(insn) ? single_set(insn) : NULL_RTX;
    rtx source = set ? SET_SRC(set) : pc_rtx;
    if (GET_CODE(source) == ZERO_EXTEND || GET_CODE(source) == SIGN_EXTEND)
        source = XEXP(source, 0);
    if (!MEM_P(source))
        return nullptr;
    rtx address = XEXP(source, 0);
    bool near = GET_CODE(address) == PLUS && REG_P(XEXP(address, 0)) &&
                !HARD_REGISTER_P(XEXP(address, 0)) && CONST_INT_P(XEXP(address, 1)) &&
                aarch64_offset_9bit_signed_unscaled_p(GET_MODE(source), INTVAL(XEXP(address, 1)));
    return near ? &XEXP(source, 0) : nullptr;
}

/* A pseudo that was given the value of ADDRESS shortly before LOAD and still has it, or null.  */
static rtx find_holder(rtx_insn *load, rtx address)
{
    /* The arguments of one call lie between the two.  */
    enum { REACH = 32 };
    rtx_insn *insn = load;
    for (int i = 0; i < REACH && (insn = prev_nonnote_nondebug_insn_bb(insn)); i++) {
        if (!NONJUMP_INSN_P(insn) || modified_in_p(address, insn))
            break;
        rtx set = single_set(insn), holder = set ? SET_DEST(set) : pc_rtx;
        if (REG_P(holder) && !HARD_REGISTER_P(holder) && rtx_equal_p(SET_SRC(set), address))
            return modified_between_p(holder, insn, load) ? NULL_RTX : holder;
    }
    return NULL_RTX;
}

/* The proof: GCC's value numbering, which has followed the block so far, must agree.  */
static void verify_holder(rtx_insn *load, rtx address, rtx holder)
{
    if (cselib_lookup(address, Pmode, true, VOIDmode) !=
        cselib_lookup(holder, Pmode, true, VOIDmode))
        report_verify_failure("dispatch", load, "r%u does not hold the address", REGNO(holder));
}

static void share_addresses(basic_block block)
{
    if (options.verify)
        cselib_init(0);
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn) {
        rtx *address = near_address(insn);
        /* Write-back pays only if it need not copy the base first.  */
        if (address && find_reg_note(insn, REG_DEAD, XEXP(*address, 0)))
            if (rtx holder = find_holder(insn, *address)) {
                if (options.verify)
                    verify_holder(insn, *address, holder);
                validate_change(insn, address, holder, false);
            }
        if (options.verify && NONDEBUG_INSN_P(insn))
            cselib_process_insn(insn);
    }
    if (options.verify)
        cselib_finish();
}

class dispatch_pass : public rtl_opt_pass
{
  public:
    dispatch_pass()
        : rtl_opt_pass(
              {RTL_PASS, "*rtlbe_dispatch", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, TODO_df_finish}, g)
    {
    }
    bool gate(function *) final
    {
        const abi_description *convention = convention_of_abi(crtl->abi->id());
        return convention && convention->moves_arguments && optimize && flag_auto_inc_dec &&
               runner_wants(PASS_IRA);
    }
    unsigned execute(function *fn) final
    {
        df_note_add_problem();
        df_analyze();
        basic_block block;
        FOR_EACH_BB_FN (block, fn)
            if (CALL_P(BB_END(block)) && SIBLING_CALL_P(BB_END(block)))
                share_addresses(block);
        return 0;
    }
};

void dispatch_install(void)
{
    register_pass(new dispatch_pass, PASS_POS_INSERT_BEFORE, "auto_inc_dec", 1);
}
