/* Damages the insn chain while it is checked, and mends it so that the compiler can go on.  */
#include "gcc/gcc.h"

#include "seeding.h"

/* Damages the chain at JUMP, an unconditional one.  Touches only the
   jump and its two neighbours.  */
static void damage(rtx_insn *jump)
{
    rtx_insn *before = PREV_INSN(jump), *barrier = NEXT_INSN(jump);
    if (is_seeded("chain-link"))
        SET_PREV_INSN(barrier) = before;
    else if (is_seeded("chain-uid"))
        INSN_UID(jump) = INSN_UID(before);
    else if (is_seeded("chain-barrier")) {
        PUT_CODE(barrier, NOTE);
        NOTE_KIND(barrier) = NOTE_INSN_DELETED;
    } else if (is_seeded("chain-label"))
        JUMP_LABEL(jump) = gen_label_rtx();
    else if (is_seeded("chain-block"))
        BLOCK_FOR_INSN(jump) = ENTRY_BLOCK_PTR_FOR_FN(cfun);
    else if (is_seeded("chain-place"))
        PUT_CODE(before, BARRIER);
}

WRAP(void, verify_chain, "_Z12verify_chainPK12pass_context", (const pass_context *context))
{
    rtx_insn *jump = get_insns();
    while (jump && !simplejump_p(jump))
        jump = NEXT_INSN(jump);
    if (!jump)
        return real_verify_chain(context);

    rtx touched[] = {PREV_INSN(jump), jump, NEXT_INSN(jump)}, intact[ARRAY_SIZE(touched)];
    for (size_t i = 0; i < ARRAY_SIZE(touched); i++)
        intact[i] = (rtx)memcpy(arena_alloc(context->scratch, rtx_size(touched[i])), touched[i],
                                rtx_size(touched[i]));
    damage(jump);
    real_verify_chain(context);
    for (size_t i = 0; i < ARRAY_SIZE(touched); i++)
        memcpy((void *)touched[i], intact[i], rtx_size(intact[i]));
}
