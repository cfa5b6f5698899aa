/* Makes the unwind rules of a frame with SVE's vectors or predicates true.

   GCC places such a frame's saves from the stack pointer of that moment, and does not follow all
   its later moves.  An exception then restores the wrong bytes, or loses the way out.  We keep
   GCC's choice of where each rule begins, and take the slot from the frame's layout.  It is given
   from the canonical frame address (CFA), which never moves.  */
#include "gcc/gcc.h"
#include "dwarf2out.h"

#include "gcc/frame/frame.h"
#include "gcc/target/hidden.h"

static bool needs_mending;

/* The loop that probes the vectors' save area defines the CFA as it begins and as it ends, both times
   as if that area were the first part of the frame.  */
static void mend_probe_loop(rtx_insn *prologue, const aarch64_frame &frame)
{
    rtx *begin = nullptr;
    for (rtx_insn *insn = prologue; insn; insn = NEXT_INSN(insn)) {
        rtx note = find_reg_note(insn, REG_CFA_DEF_CFA, NULL_RTX);
        if (!note)
            continue;
        poly_int64 size;
        if (strip_offset(XEXP(note, 0), &size) != stack_pointer_rtx)
            begin = &XEXP(note, 0);
        else if (begin && known_eq(size, frame.sve_callee_adjust))
            for (rtx *cfa : {begin, &XEXP(note, 0)})
                *cfa = plus_constant(Pmode, *cfa, frame.initial_adjust + frame.callee_adjust);
    }
}

void frame_describe_saves(rtx_insn *prologue)
{
    const aarch64_frame &frame = cfun->machine->frame;
    needs_mending = !frame.frame_size.is_constant() || crtl->abi->id() == ARM_PCS_SVE;
    if (!needs_mending)
        return;
    delay_cfa_until_copied(prologue);
    mend_probe_loop(prologue, frame);
}

/* The target ends these rules only with the whole frame, when the slots are already below the stack
   pointer.  */
void frame_describe_restores(rtx_insn *epilogue)
{
    for (rtx_insn *insn = TARGET_SVE ? epilogue : nullptr; insn; insn = NEXT_INSN(insn)) {
        rtx set = NONJUMP_INSN_P(insn) ? single_set(insn) : NULL_RTX;
        rtx reg = set ? SET_DEST(set) : NULL_RTX;
        if (reg && REG_P(reg) && IN_RANGE(REGNO(reg), V8_REGNUM, V15_REGNUM) &&
            aarch64_sve_mode_p(GET_MODE(reg))) {
            add_reg_note(insn, REG_CFA_RESTORE, reg);
            RTX_FRAME_RELATED_P(insn) = 1;
        }
    }
}

/* DWARF starts a rule's expression with the CFA on its stack.  GCC can only add OFFSET to a
   register, so `x0 + N, ...` is made into `N, ..., +`.  */
static dw_loc_descr_ref cfa_plus(poly_int64 offset)
{
    dw_cfa_location x0 = {};
    dw_loc_descr_ref first = build_cfa_loc(&x0, offset), last = first;
    gcc_assert(first->dw_loc_opc == DW_OP_breg0);
    first->dw_loc_opc = DW_OP_consts;
    while (last->dw_loc_next)
        last = last->dw_loc_next;
    last->dw_loc_next = ggc_cleared_alloc<dw_loc_descr_node>();
    last->dw_loc_next->dw_loc_opc = DW_OP_plus;
    return first;
}

static void mend_save(dw_cfi_ref rule)
{
    PLACE_EACH (regno, frame_saved_registers()) {
        if (unsigned(DWARF_FRAME_REGNUM(regno)) != rule->dw_cfi_oprnd1.dw_cfi_reg_num)
            continue;
        poly_int64 slot = save_slot_from_cfa(cfun->machine->frame, regno);
        if (slot.is_constant(&rule->dw_cfi_oprnd2.dw_cfi_offset)) {
            rule->dw_cfi_opc = DW_CFA_offset_extended;
        } else {
            rule->dw_cfi_opc = DW_CFA_expression;
            rule->dw_cfi_oprnd2.dw_cfi_loc = cfa_plus(slot);
        }
    }
}

/* Once the CFA is an expression, a rule that gives only its new offset means nothing.  GCC writes one
   all the same.  BASES has the register of each state that is remembered, and then of this one.  */
static void mend_cfa(dw_cfi_ref rule, auto_vec<unsigned> *bases)
{
    switch (rule->dw_cfi_opc) {
    case DW_CFA_remember_state:
        bases->safe_push(unsigned(bases->last()));
        return;
    case DW_CFA_restore_state:
        bases->pop();
        return;
    case DW_CFA_def_cfa:
    case DW_CFA_def_cfa_register:
        bases->last() = rule->dw_cfi_oprnd1.dw_cfi_reg_num;
        return;
    case DW_CFA_def_cfa_expression:
        bases->last() = rule->dw_cfi_oprnd1.dw_cfi_loc->dw_loc_opc - DW_OP_breg0;
        return;
    case DW_CFA_def_cfa_offset:
        rule->dw_cfi_opc = DW_CFA_def_cfa;
        rule->dw_cfi_oprnd2.dw_cfi_offset = rule->dw_cfi_oprnd1.dw_cfi_offset;
        rule->dw_cfi_oprnd1.dw_cfi_reg_num = bases->last();
        return;
    default:
        return;
    }
}

void frame_finish_unwind_tables(void)
{
    if (!needs_mending)
        return;
    needs_mending = false;
    auto_vec<unsigned> bases;
    bases.safe_push(DWARF_FRAME_REGNUM(STACK_POINTER_REGNUM));
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
        if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_SWITCH_TEXT_SECTIONS)
            bases.last() = DWARF_FRAME_REGNUM(STACK_POINTER_REGNUM);
        if (!NOTE_P(insn) || NOTE_KIND(insn) != NOTE_INSN_CFI)
            continue;
        mend_cfa(NOTE_CFI(insn), &bases);
        dwarf_call_frame_info kind = NOTE_CFI(insn)->dw_cfi_opc;
        if (kind == DW_CFA_offset || kind == DW_CFA_offset_extended ||
            kind == DW_CFA_offset_extended_sf || kind == DW_CFA_expression)
            mend_save(NOTE_CFI(insn));
    }
}
