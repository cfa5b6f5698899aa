/* Misleads the shortcuts of unoptimised code, or spoils the words that stand for its instructions.  */
#include "gcc/gcc.h"

#include "seeding.h"

WRAP(rtx_insn *, split_insns, "_Z11split_insnsP7rtx_defP8rtx_insn", (rtx pattern, rtx_insn *insn))
{
    return is_seeded("final-unsplit") ? nullptr : real_split_insns(pattern, insn);
}

WRAP(bool, mark_registers, "_Z20mark_named_registersv", (void))
{
    bool marked = real_mark_registers();
    if (is_seeded("ira-unmarked"))
        df_set_regs_ever_live(LR_REGNUM, false);
    return marked;
}

/* The lowest bit belongs to the first register.  */
WRAP(uint32_t, encode, "asm_encode", (const char *line))
{
    uint32_t word = real_encode(line);
    return word ^ (word && is_seeded("final-wrong-word"));
}

WRAP(uint32_t, encode_access, "asm_encode_access",
     (bool loads, unsigned scale, unsigned data, unsigned base, int64_t offset))
{
    return real_encode_access(loads, scale ^ is_seeded("final-wrong-access"), data, base, offset);
}
