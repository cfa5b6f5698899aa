/* Records for -fipa-ra which call-clobbered registers the function can really change.  Callers
   that are compiled later keep values in the others.  */
#include "gcc/gcc.h"
#include "cgraph.h"
#include "stringpool.h"
#include "attribs.h"

#include "gcc/final/final.h"

/* A call to the function itself changes nothing that the rest of it does not.  */
static bool calls_other_code(const rtx_insn *insn)
{
    return CALL_P(insn) && (get_call_fndecl(insn) != current_function_decl ||
                            !decl_binds_to_current_def_p(current_function_decl));
}

void publish_clobbered_registers(void)
{
    if (!flag_ipa_ra || lookup_attribute("noipa", DECL_ATTRIBUTES(current_function_decl)))
        return;
    HARD_REG_SET allowed = crtl->abi->full_and_partial_reg_clobbers();
    HARD_REG_SET spared = allowed & ~fixed_reg_set;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
        if (!NONDEBUG_INSN_P(insn))
            continue;
        HARD_REG_SET written;
        find_all_hard_reg_sets(insn, &written, false);
        if (calls_other_code(insn))
            written |= insn_callee_abi(insn).full_and_partial_reg_clobbers();
        spared &= ~written;
        /* Without a record, callers assume the worst.  */
        if (hard_reg_set_empty_p(spared))
            return;
    }
    cgraph_node::rtl_info(current_function_decl)->function_used_regs = allowed & ~spared;
}
