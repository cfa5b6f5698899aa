#include "gcc/gcc.h"

#include "gcc/ra/stack.h"

/* Debug instructions do not count, so that -g changes no code.  */
static bool is_read_once(unsigned regno)
{
    unsigned reads = 0;
    for (df_ref use = DF_REG_USE_CHAIN(regno); use && reads < 2; use = DF_REF_NEXT_REG(use))
        reads += DF_REF_IS_ARTIFICIAL(use) || !DEBUG_INSN_P(DF_REF_INSN(use));
    return reads == 1;
}

/* A page that something else reads too would be made twice.  */
static bool completes_address(const rtx_insn *insn, const_rtx sum)
{
    if (GET_CODE(sum) != LO_SUM || GET_MODE(sum) != DImode || TARGET_ILP32)
        return false;
    rtx page = XEXP(sum, 0), note = find_reg_equal_equiv_note(insn);
    if (!note || !rtx_equal_p(XEXP(note, 0), XEXP(sum, 1)) || !is_pseudo(page) ||
        REGNO(page) >= DF_REG_SIZE(df) || DF_REG_DEF_COUNT(REGNO(page)) != 1)
        return false;
    const rtx_insn *maker = DF_REF_INSN(DF_REG_DEF_CHAIN(REGNO(page)));
    return BLOCK_FOR_INSN(maker) == BLOCK_FOR_INSN(insn) && is_read_once(REGNO(page));
}

/* GCC leaves the note only if nothing writes that place, not even a sibling call.  */
static bool loads_argument(const rtx_insn *insn, const_rtx mem)
{
    if (!MEM_P(mem) || !is_frame_address(XEXP(mem, 0)) || !HWI_COMPUTABLE_MODE_P(GET_MODE(mem)) ||
        MEM_VOLATILE_P(mem) || !insn_nothrow_p(insn))
        return false;
    rtx note = find_reg_note(insn, REG_EQUIV, NULL_RTX);
    return note && rtx_equal_p(XEXP(note, 0), mem) && reg_mentioned_p(arg_pointer_rtx, mem);
}

making making_of(const rtx_insn *insn)
{
    rtx target = SET_DEST(PATTERN(insn)), source = SET_SRC(PATTERN(insn));
    if (!is_placeable(target) && !GP_REGNUM_P(REGNO(target)))
        return MADE_AS_WRITTEN;
    if (is_frame_address(source))
        return MADE_FROM_FRAME;
    if (!optimize || !REG_P(target) || !REG_NOTES(insn))
        return MADE_AS_WRITTEN;
    return completes_address(insn, source)                     ? MADE_FROM_PAGE
           : is_pseudo(target) && loads_argument(insn, source) ? MADE_FROM_ARGUMENT
                                                               : MADE_AS_WRITTEN;
}

unsigned making_cost(making how, const_rtx set)
{
    if (how == MADE_FROM_FRAME)
        return 1;
    /* A load weighs about two instructions, unless size is the aim.  */
    if (how == MADE_FROM_ARGUMENT)
        return optimize_function_for_size_p(cfun) ? 1 : 2;
    if (how == MADE_FROM_PAGE)
        return 2;
    rtx constant = SET_SRC(set);
    machine_mode mode = GET_MODE(SET_DEST(set));
    if (!CONST_INT_P(constant))
        return SYMBOL_REF_P(constant) && aarch64_cmodel != AARCH64_CMODEL_TINY ? 2 : 1;
    if ((mode != SImode && mode != DImode) || aarch64_move_imm(INTVAL(constant), mode))
        return 1;
    return mode == SImode || UINTVAL(constant) >> 32 == 0 ? 2 : 0;
}

rtx thing_made_now(const stack_layout *stack, making how, const_rtx set)
{
    rtx x = thing_made(how, set);
    if (how == MADE_FROM_FRAME)
        return frame_address_now(stack, x);
    if (how == MADE_FROM_ARGUMENT)
        return replace_equiv_address_nv(x, frame_address_now(stack, XEXP(x, 0)));
    return copy_rtx(x);
}

void emit_making(const stack_layout *stack, making how, const_rtx set, rtx reg)
{
    if (how == MADE_FROM_FRAME)
        return emit_base_plus(stack, reg, offset_from_base(stack, SET_SRC(set)));
    rtx x = thing_made_now(stack, how, set);
    if (how == MADE_FROM_ARGUMENT && !strict_memory_address_p(GET_MODE(x), XEXP(x, 0))) {
        XEXP(x, 0) = gen_raw_REG(Pmode, REGNO(reg));
        emit_base_plus(stack, XEXP(x, 0), offset_from_base(stack, XEXP(SET_SRC(set), 0)));
    }
    if (how == MADE_FROM_PAGE) {
        rtx page = gen_raw_REG(Pmode, REGNO(reg));
        rtx_insn *first = emit_insn(gen_rtx_SET(page, gen_rtx_HIGH(Pmode, copy_rtx(x))));
        mark_jump_label(PATTERN(first), first, 0);
        x = gen_rtx_LO_SUM(Pmode, page, x);
    }
    rtx_insn *insn = emit_insn(gen_rtx_SET(reg, x));
    mark_jump_label(PATTERN(insn), insn, 0);
    if (how == MADE_FROM_PAGE)
        add_reg_note(insn, REG_EQUAL, copy_rtx(XEXP(x, 1)));
}
