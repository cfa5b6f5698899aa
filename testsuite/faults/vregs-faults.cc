/* Misplaces a virtual register, or damages the result of the vregs pass.  */
#include "gcc/gcc.h"

#include "gcc/vregs/vregs.h"
#include "seeding.h"

WRAP(void, define_meanings, "_Z21vregs_define_meaningsP7meaning", (meaning * meanings))
{
    static const char *const names[VIRTUAL_COUNT] = {"incoming", "locals", "dynamic",
                                                     "outgoing", "cfa",    "boundary"};
    real_define_meanings(meanings);
    for (int i = 0; i < VIRTUAL_COUNT; i++)
        if (is_seeded(names[i], "vregs-wrong-"))
            meanings[i].offset += 16;
    if (is_seeded("vregs-wrong-base"))
        meanings[VIRTUAL_STACK_VARS_REGNUM - FIRST_VIRTUAL_REGISTER].base = arg_pointer_rtx;
}

void seed_vregs_damage(void)
{
    rtx_insn *insn = next_active_insn(get_insns());
    rtx pseudo = is_seeded("vregs-left-in-insn") || is_seeded("vregs-unrecognised")
                     ? gen_reg_rtx(Pmode)
                     : NULL_RTX;
    if (is_seeded("vregs-left-in-insn"))
        emit_insn_before(gen_rtx_SET(pseudo, virtual_stack_vars_rtx), insn);
    else if (is_seeded("vregs-left-in-note"))
        add_reg_note(insn, REG_EQUAL, virtual_stack_vars_rtx);
    else if (is_seeded("vregs-unrecognised"))
        emit_insn_before(gen_rtx_SET(pseudo, gen_rtx_SQRT(Pmode, pseudo)), insn);
    else if (is_seeded("vregs-left-in-home"))
        DECL_INCOMING_RTL(DECL_ARGUMENTS(cfun->decl)) = gen_rtx_MEM(Pmode, virtual_cfa_rtx);
    else if (is_seeded("vregs-wrong-home"))
        DECL_INCOMING_RTL(DECL_ARGUMENTS(cfun->decl)) = gen_rtx_MEM(Pmode, arg_pointer_rtx);
    else if (is_seeded("vregs-lost-insn"))
        delete_insn(insn);
}

DAMAGE_BEFORE(vregs_checker, seed_vregs_damage);
