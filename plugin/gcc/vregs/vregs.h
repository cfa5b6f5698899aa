/* What the vregs pass and its verifier have in common.  */
#ifndef RTLBE_VREGS_H
#define RTLBE_VREGS_H

static inline bool is_virtual_register(const_rtx x)
{
    return REG_P(x) && IN_RANGE(REGNO(x), FIRST_VIRTUAL_REGISTER, LAST_VIRTUAL_REGISTER);
}

/* False for the patterns that only inform other passes, and for an asm without operands.  */
static inline bool needs_recognition(const rtx_insn *insn)
{
    rtx_code code = GET_CODE(PATTERN(insn));
    return !DEBUG_INSN_P(insn) && code != USE && code != CLOBBER && code != ASM_INPUT;
}

/* Calls VISIT with each piece of RTL that says where a declaration of the current function is.  */
typedef void home_visitor(tree decl, rtx home, void *data);
void vregs_visit_homes(home_visitor *visit, void *data);

/* Checks that no virtual register is left and that every instruction is recognised.  */
void vregs_verify(void);

#endif
