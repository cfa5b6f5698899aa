/* GCC gives a variable its place in the frame as it expands the function, and keeps that place even
   when every access to it has gone.  */
#include "gcc/gcc.h"

#include "gcc/cse/cse_session.h"
#include "gcc/vregs/vregs.h"

static bool names_locals(const_rtx x)
{
    return reg_mentioned_p(frame_pointer_rtx, x);
}

/* Debug information gives no location to a variable at an address that is a pseudo.  */
static void forget_home(tree decl, rtx home, void *)
{
    if (home == DECL_RTL_IF_SET(decl) && names_locals(home))
        SET_DECL_RTL(decl, simplify_replace_rtx(home, frame_pointer_rtx,
                                                gen_raw_REG(Pmode, LAST_VIRTUAL_REGISTER + 1)));
}

static void forget_mentions(rtx_insn *insn)
{
    if (DEBUG_BIND_INSN_P(insn) && names_locals(INSN_VAR_LOCATION_LOC(insn))) {
        INSN_VAR_LOCATION_LOC(insn) = gen_rtx_UNKNOWN_VAR_LOC();
        df_insn_rescan(insn);
    }
    for (rtx note = NONDEBUG_INSN_P(insn) ? REG_NOTES(insn) : nullptr; note; note = XEXP(note, 1))
        if ((REG_NOTE_KIND(note) == REG_EQUAL || REG_NOTE_KIND(note) == REG_EQUIV) &&
            names_locals(XEXP(note, 0)))
            remove_note(insn, note);
}

void drop_unused_locals(ex_function *)
{
    /* For SME the target keeps places of its own there, and names them only later.  */
    if (known_eq(frame_offset, 0) || function_involves_sme() || !may_change())
        return;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        forget_mentions(insn);
    vregs_visit_homes(forget_home, nullptr);
    frame_offset = 0;
    crtl->frame_space_list = nullptr;
    init_temp_slots();
    note_change(CHANGE_FRAME_DROPPED, nullptr);
}
