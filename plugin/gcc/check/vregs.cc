/* Checks the result of the vregs pass.  */
#include "gcc/gcc.h"

#include "gcc/passes.h"
#include "gcc/vregs/vregs.h"

static bool mentions_virtual_register(const_rtx x)
{
    subrtx_iterator::array_type stack;
    FOR_EACH_SUBRTX (part, stack, x, ALL)
        if (*part && is_virtual_register(*part))
            return true;
    return false;
}

/* Asks the machine description afresh, whatever code the instruction has cached.  */
static bool is_recognised(rtx_insn *insn)
{
    if (asm_noperands(PATTERN(insn)) >= 0)
        return check_asm_operands(PATTERN(insn));
    return INSN_CODE(insn) >= 0 && recog(PATTERN(insn), insn, nullptr) >= 0;
}

/* What is wrong with INSN, or null.  */
static const char *find_fault(rtx_insn *insn)
{
    if (mentions_virtual_register(PATTERN(insn)))
        return "a virtual register is left in an instruction";
    if (mentions_virtual_register(REG_NOTES(insn)))
        return "a virtual register is left in a note";
    if (CALL_P(insn) && mentions_virtual_register(CALL_INSN_FUNCTION_USAGE(insn)))
        return "a virtual register is left in the usage of a call";
    if (needs_recognition(insn) && !is_recognised(insn))
        return "an instruction is not recognised";
    return nullptr;
}

static void check_home(tree decl, rtx home, void *culprit)
{
    if (mentions_virtual_register(home))
        *(tree *)culprit = decl;
}

void vregs_verify(void)
{
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (const char *fault = INSN_P(insn) ? find_fault(insn) : nullptr)
            return report_verify_failure("vregs", insn, "%s", fault);

    tree culprit = NULL_TREE;
    vregs_visit_homes(check_home, &culprit);
    if (culprit)
        report_verify_failure("vregs", nullptr, "a virtual register is left in the home of %s",
                              DECL_NAME(culprit) ? IDENTIFIER_POINTER(DECL_NAME(culprit))
                                                 : "a temporary");
}
