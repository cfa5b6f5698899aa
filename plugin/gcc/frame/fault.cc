/* Damages a finished frame on a test's request, so that the test can see the verifier object.  */
#include "gcc/gcc.h"

#include "gcc/faults.h"
#include "gcc/frame/frame.h"

static bool saves(rtx_insn *insn)
{
    return prologue_contains(insn) && frame_register_effect(insn).reads & place_bit(R19_REGNUM);
}

static bool restores(rtx_insn *insn)
{
    return epilogue_contains(insn) && frame_register_effect(insn).writes & place_bit(R19_REGNUM);
}

static bool frees_stack(rtx_insn *insn)
{
    return epilogue_contains(insn) &&
           frame_register_effect(insn).writes & place_bit(STACK_POINTER_REGNUM);
}

static bool calls(rtx_insn *insn)
{
    return CALL_P(insn);
}

static void drop(rtx_insn *insn)
{
    delete_insn(insn);
}

static void move_to_entry(rtx_insn *insn)
{
    reorder_insns(insn, insn, bb_note(single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun))));
}

/* Puts INSN just after the last call before it.  */
static void hoist(rtx_insn *insn)
{
    rtx_insn *call = insn;
    while (call && !CALL_P(call))
        call = PREV_INSN(call);
    if (call)
        reorder_insns(insn, insn, call);
}

static const struct {
    const char *name;
    bool (*is_victim)(rtx_insn *);
    void (*damage)(rtx_insn *);
} FAULTS[] = {
    {"lost-save", saves, drop},
    {"lost-restore", restores, drop},
    {"early-restore", restores, hoist},
    {"unbalanced-stack", frees_stack, drop},
    {"late-prologue", calls, move_to_entry},
};

void frame_seed_fault(const char *fault)
{
    for (const auto &kind : FAULTS)
        for (rtx_insn *insn = get_insns(); insn && fault_is(fault, PASS_EPILOGUE, kind.name);
             insn = NEXT_INSN(insn))
            if (NONDEBUG_INSN_P(insn) && kind.is_victim(insn)) {
                kind.damage(insn);
                return;
            }
}
