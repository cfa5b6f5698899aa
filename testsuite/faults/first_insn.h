/* Finds the instructions that a fault damages.  */
#pragma once

/* The first instruction after FROM, or in the function, of which WANTED holds.  */
template <typename predicate> rtx_insn *first(predicate wanted, rtx_insn *from = nullptr)
{
    rtx_insn *insn = from ? NEXT_INSN(from) : get_insns();
    while (!NONDEBUG_INSN_P(insn) || !wanted(insn))
        insn = NEXT_INSN(insn);
    return insn;
}

inline rtx source(const rtx_insn *insn)
{
    return GET_CODE(PATTERN(insn)) == SET ? SET_SRC(PATTERN(insn)) : pc_rtx;
}

inline bool loads(const rtx_insn *insn)
{
    return MEM_P(source(insn));
}

inline bool stores(const rtx_insn *insn)
{
    return (REG_P(source(insn)) || CONST_INT_P(source(insn))) && MEM_P(SET_DEST(PATTERN(insn)));
}

inline rtx_insn *first_with(rtx_code code)
{
    return first([code](const rtx_insn *insn) { return GET_CODE(source(insn)) == code; });
}

inline bool is_volatile(const rtx_insn *insn)
{
    return volatile_insn_p(PATTERN(insn));
}

inline void move_before(rtx_insn *insn, rtx_insn *next)
{
    reorder_insns(insn, insn, PREV_INSN(next));
}
