#include "gcc/gcc.h"

#include "gcc/target/splitting.h"

static bool adds_zero_with_saturation(const_rtx x)
{
    return GET_CODE(x) == US_PLUS && XEXP(x, 1) == const0_rtx;
}

void replace_missplit_insns(void)
{
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
        rtx set = NONJUMP_INSN_P(insn) ? single_set(insn) : nullptr;
        if (!set || !adds_zero_with_saturation(SET_SRC(set)))
            continue;
        rtx operand = XEXP(SET_SRC(set), 0);
        gcc_assert(rtx_equal_p(simplify_rtx(SET_SRC(set)), operand));
        bool is_valid =
            validate_change(insn, &PATTERN(insn), gen_rtx_SET(SET_DEST(set), operand), false);
        gcc_assert(is_valid);
    }
}
