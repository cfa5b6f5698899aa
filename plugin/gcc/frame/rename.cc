/* Rewrites frameless code to use stand-ins, and keeps debug instructions from showing a register
   that no longer holds what they expect.  */
#include "gcc/gcc.h"

#include "gcc/frame/frame.h"

extern "C" {
#include "core/frame/absence.h"
}

static bool is_replaced(const frame_plan *plan, const_rtx x)
{
    return REG_P(x) && plan->replaced & place_bit(REGNO(x));
}

static rtx stand_in_for(const frame_plan *plan, const_rtx reg)
{
    rtx result = gen_raw_REG(GET_MODE(reg), plan->stand_in[REGNO(reg)]);
    if (!HARD_REGISTER_NUM_P(ORIGINAL_REGNO(reg)))
        ORIGINAL_REGNO(result) = ORIGINAL_REGNO(reg);
    REG_ATTRS(result) = REG_ATTRS(reg);
    REG_POINTER(result) = REG_POINTER(reg);
    return result;
}

/* GCC shares registers, and clobbers of them, so neither is changed in place.  */
static void rename_in(const frame_plan *plan, rtx *where)
{
    walk_rtl(where, [=](rtx *place) {
        rtx x = *place;
        if (is_replaced(plan, x))
            *place = stand_in_for(plan, x);
        else if (GET_CODE(x) == CLOBBER && is_replaced(plan, XEXP(x, 0)))
            *place = gen_rtx_CLOBBER(VOIDmode, stand_in_for(plan, XEXP(x, 0)));
        return *place == x;
    });
}

static void rename_insn(const frame_plan *plan, rtx_insn *insn)
{
    rename_in(plan, &PATTERN(insn));
    remove_reg_equal_equiv_notes(insn, true);
    for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1))
        if (REG_NOTE_KIND(note) == REG_INC)
            rename_in(plan, &XEXP(note, 0));
    if (frame_is_copy(insn) && set_noop_p(PATTERN(insn)))
        delete_insn(insn);
    else
        df_insn_rescan(insn);
}

static bool names_register_group(rtx_insn *insn)
{
    return DF_INSN_INFO_MWS(DF_INSN_INFO_GET(insn)) != nullptr;
}

void frame_adapt_block(basic_block block, const frame_plan *plan, bool framed, place_set absent,
                       place_set live)
{
    place_set replaced = framed ? 0 : plan->replaced;
    if (!replaced && !(absent && MAY_HAVE_DEBUG_BIND_INSNS))
        return;
    absent = absent_on_entry(plan, replaced, absent, live);
    rtx_insn *insn, *next;
    FOR_BB_INSNS_SAFE (block, insn, next) {
        if (!INSN_P(insn))
            continue;
        frame_effect effect = frame_register_effect(insn);
        place_set named = effect.reads | effect.writes;
        if (DEBUG_INSN_P(insn) &&
            (named & absent || (named & replaced && names_register_group(insn)))) {
            INSN_VAR_LOCATION_LOC(insn) = gen_rtx_UNKNOWN_VAR_LOC();
            df_insn_rescan_debug_internal(insn);
            continue;
        }
        absent = absent_after(plan, replaced, absent, effect, frame_is_copy(insn));
        if (named & replaced)
            rename_insn(plan, insn);
    }
}

void frame_emit_handover(const frame_plan *plan, place_set live, bool to_saved)
{
    PLACE_EACH (regno, live & plan->replaced) {
        machine_mode mode = GP_REGNUM_P(regno) ? E_DImode : E_V2DImode;
        rtx saved = gen_raw_REG(mode, regno), stand_in = gen_raw_REG(mode, plan->stand_in[regno]);
        emit_insn(to_saved ? gen_rtx_SET(saved, stand_in) : gen_rtx_SET(stand_in, saved));
    }
}
