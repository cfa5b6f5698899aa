/* The audit of the patterns in these sequences, whose result is in docs/duties.md, found:

   probe_stack_range        Its loop compares, and so sets the flags.
   probe_sve_stack_clash    The same, and it counts its distance down in place.
   any other                Prints one instruction, or none, that does what the pattern says.

   Those two are volatile, as whatever prints a loop must be.  So that a new one is not trusted,
   every volatile pattern but the empty one is taken to do the worst that they do.  */
#include "gcc/gcc.h"

#include "gcc/target/hidden.h"

HARD_REG_SET hidden_clobbers(const rtx_insn *insn)
{
    HARD_REG_SET clobbers = {};
    each_expression(PATTERN(insn), [&](rtx x) {
        if (GET_CODE(x) == UNSPEC_VOLATILE && XINT(x, 1) != UNSPECV_BLOCKAGE) {
            find_all_hard_regs(x, &clobbers);
            SET_HARD_REG_BIT(clobbers, CC_REGNUM);
        }
    });
    CLEAR_HARD_REG_BIT(clobbers, STACK_POINTER_REGNUM);
    return clobbers;
}

static bool is_register(const_rtx x, unsigned regno)
{
    return REG_P(x) && REGNO(x) == regno;
}

rtx plain_result(const_rtx source)
{
    /* The tracker has all ones on any path that really runs.  */
    if (aarch64_track_speculation && GET_CODE(source) == AND &&
        is_register(XEXP(source, 0), SPECULATION_SCRATCH_REGNUM) &&
        is_register(XEXP(source, 1), SPECULATION_TRACKER_REGNUM))
        return XEXP(source, 0);
    /* One loop is given where to stop, and the other how far to go.  */
    if (GET_CODE(source) != UNSPEC_VOLATILE || XINT(source, 1) != UNSPECV_PROBE_STACK_RANGE)
        return NULL_RTX;
    rtx start = XVECEXP(source, 0, 0), limit = XVECEXP(source, 0, 1);
    return XVECLEN(source, 0) == 2 ? limit : gen_rtx_MINUS(GET_MODE(source), start, limit);
}

void delay_cfa_until_copied(rtx_insn *prologue)
{
    for (rtx_insn *insn = prologue; insn && NEXT_INSN(insn); insn = NEXT_INSN(insn)) {
        rtx note = find_reg_note(insn, REG_CFA_DEF_CFA, NULL_RTX);
        rtx copy = note && REG_P(XEXP(note, 0)) ? single_set(NEXT_INSN(insn)) : NULL_RTX;
        if (!copy || SET_SRC(copy) != stack_pointer_rtx ||
            !rtx_equal_p(SET_DEST(copy), XEXP(note, 0)))
            continue;
        add_reg_note(NEXT_INSN(insn), REG_CFA_DEF_CFA, XEXP(note, 0));
        RTX_FRAME_RELATED_P(NEXT_INSN(insn)) = 1;
        remove_note(insn, note);
        RTX_FRAME_RELATED_P(insn) = 0;
    }
}

bool is_idle_asm(const rtx_insn *insn)
{
    rtx pattern = PATTERN(insn), operands = extract_asm_operands(pattern);
    rtx lead = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
    if (!operands && GET_CODE(lead) != ASM_INPUT)
        return false;
    const char *text = operands ? ASM_OPERANDS_TEMPLATE(operands) : XSTR(lead, 0);
    while (startswith(text += strspn(text, " \t\n;"), "nop"))
        text += strlen("nop");
    return !*text;
}

rtx from_first_anchor(const_rtx symbol)
{
    const object_block *block =
        SYMBOL_REF_HAS_BLOCK_INFO_P(symbol) ? SYMBOL_REF_BLOCK(symbol) : nullptr;
    if (!block || vec_safe_is_empty(block->anchors) || SYMBOL_REF_TLS_MODEL(symbol))
        return NULL_RTX;
    rtx anchor = (*block->anchors)[0];
    if (anchor == symbol || GET_MODE(anchor) != GET_MODE(symbol) ||
        !(SYMBOL_REF_ANCHOR_P(symbol) ||
          (SYMBOL_REF_BLOCK_OFFSET(symbol) >= 0 && targetm.use_anchors_for_symbol_p(symbol))))
        return NULL_RTX;
    return plus_constant(GET_MODE(anchor), anchor,
                         SYMBOL_REF_BLOCK_OFFSET(symbol) - SYMBOL_REF_BLOCK_OFFSET(anchor));
}

/* In 32 bits, these are only ever made by the `w' form of an instruction.  */
static bool is_word_operation(const_rtx x)
{
    switch (GET_CODE(x)) {
    case REG:
    case CONST_INT:
    case MEM:
        return true;
    case NEG:
    case NOT:
    case CLZ:
    case BSWAP:
    case FIX:
    case UNSIGNED_FIX:
    case ZERO_EXTEND:
    case SIGN_EXTEND:
        return is_word_operation(XEXP(x, 0));
    case IF_THEN_ELSE:
    case ZERO_EXTRACT:
    case SIGN_EXTRACT:
        if (!is_word_operation(XEXP(x, 2)))
            return false;
        [[fallthrough]];
    case PLUS:
    case MINUS:
    case MULT:
    case DIV:
    case UDIV:
    case AND:
    case IOR:
    case XOR:
    case ASHIFT:
    case LSHIFTRT:
    case ASHIFTRT:
    case ROTATE:
    case ROTATERT:
        return is_word_operation(XEXP(x, 0)) && is_word_operation(XEXP(x, 1));
    default:
        return COMPARISON_P(x);
    }
}

bool clears_upper_bits(const_rtx dest, const_rtx source)
{
    if (!REG_P(dest) || !GP_REGNUM_P(REGNO(dest)) || maybe_ge(GET_MODE_SIZE(GET_MODE(dest)), 8))
        return false;
    bool is_word = GET_MODE(dest) == SImode || GET_MODE(dest) == SFmode;
    return MEM_P(source) || (is_word && is_word_operation(source));
}
