/* The one kind of instruction that is common enough to have short ways of its own.  */
#pragma once

/* What INSN loads or stores if that is all it does, and it is an integer of at most a word that
   goes to or from a register.  Otherwise null.  Half of all unoptimised code is such.  Each is one
   machine instruction, and no splitter takes it.  */
static inline rtx plain_access(const rtx_insn *insn)
{
    rtx set = PATTERN(insn);
    if (GET_CODE(set) != SET)
        return NULL_RTX;
    rtx to = SET_DEST(set), from = SET_SRC(set);
    rtx memory = REG_P(to) ? from : REG_P(from) ? to : NULL_RTX;
    machine_mode mode = GET_MODE(to);
    bool narrow = mode == DImode || mode == SImode || mode == QImode || mode == HImode;
    return narrow && memory && MEM_P(memory) ? memory : NULL_RTX;
}
