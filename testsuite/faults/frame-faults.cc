/* Misleads the planner or damages its result on a test's request, so that the test can see the
   verifier object.  */
#include "gcc/gcc.h"

#include "gcc/frame/frame.h"
#include "seeding.h"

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

static rtx body_set(rtx_insn *insn)
{
    return prologue_epilogue_contains(insn) ? NULL_RTX : single_set(insn);
}

static bool computes(rtx_insn *insn)
{
    rtx set = body_set(insn);
    return set && ARITHMETIC_P(SET_SRC(set)) && REG_P(XEXP(SET_SRC(set), 0));
}

static bool copies(rtx_insn *insn)
{
    return body_set(insn) && frame_is_copy(insn);
}

static bool stores(rtx_insn *insn)
{
    return body_set(insn) && MEM_P(SET_DEST(body_set(insn)));
}

static bool loads(rtx_insn *insn)
{
    return body_set(insn) && MEM_P(SET_SRC(body_set(insn)));
}

static bool branches(rtx_insn *insn)
{
    return any_condjump_p(insn);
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

static void misname_operand(rtx_insn *insn)
{
    rtx *operand = &XEXP(SET_SRC(body_set(insn)), 0);
    *operand = gen_raw_REG(GET_MODE(*operand), R9_REGNUM);
}

static void move_to_next_block(rtx_insn *insn)
{
    if (BLOCK_FOR_INSN(insn)->next_bb->index != EXIT_BLOCK)
        reorder_insns(insn, insn, bb_note(BLOCK_FOR_INSN(insn)->next_bb));
}

static void misdirect(rtx_insn *insn)
{
    redirect_jump(as_a<rtx_jump_insn *>(insn), block_label(BLOCK_FOR_INSN(insn)->next_bb), 0);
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
    {"wrong-operand", computes, misname_operand},
    {"lost-copy", copies, drop},
    {"lost-result", computes, drop},
    {"lost-store", stores, drop},
    {"sunk-store", stores, move_to_next_block},
    {"sunk-load", loads, move_to_next_block},
    {"wrong-way", branches, misdirect},
};

static bool is_asked(const char *name)
{
    return is_seeded(name, "epilogue-");
}

WRAP(frame_plan, make_plan, "frame_make_plan",
     (const frame_function *fn, frame_layout *layout, place_set *live, arena *pool))
{
    if (is_asked("live-flags"))
        layout->prologue_clobbers &= ~place_bit(CC_REGNUM);
    bool forgets_slots = is_asked("live-slots");
    frame_block *blocks = const_cast<frame_block *>(fn->blocks);
    for (frame_block *block = blocks; block != blocks + fn->graph.n_blocks; block++) {
        block->effect.leaks &= !forgets_slots && !is_asked("lent-frame");
        block->effect.reads &= forgets_slots ? ~FRAME_WORDS : ~place_set(0);
        block->copyable |= is_asked("copied-asm");
    }
    memcpy(live, frame_find_live(fn, pool), fn->graph.n_blocks * sizeof *live);
    return real_make_plan(fn, layout, live, pool);
}

/* Moves the first load from the frame below the stack pointer, as a pass before this one might.  */
static void seed_stray_load(void)
{
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONDEBUG_INSN_P(insn) && loads(insn) &&
            reg_mentioned_p(stack_pointer_rtx, PATTERN(insn))) {
            XEXP(SET_SRC(body_set(insn)), 0) = plus_constant(Pmode, stack_pointer_rtx, -64);
            return;
        }
}

void seed_before_epilogue(void)
{
    if (is_asked("stray-load"))
        seed_stray_load();
}

static void seed_damage(void)
{
    for (const auto &kind : FAULTS)
        for (rtx_insn *insn = get_insns(); insn && is_asked(kind.name); insn = NEXT_INSN(insn))
            if (NONDEBUG_INSN_P(insn) && kind.is_victim(insn)) {
                kind.damage(insn);
                break;
            }
}

DAMAGE_BEFORE(frame_checker, seed_damage);
