/* Tightens the addresses in a preserve_none handler that ends by calling the next.

       next = pc + 16             next = pc + 16
       run = [pc + 16]     =>     run = [next]        which GCC makes     ldr x16, [x20, 16]!
       run (next, ...)            run (next, ...)

   GCC's auto_inc_dec pass knows the second form, but its propagation has made the first by then.  The
   same goes for a jump by an offset in a register, where the first form keeps the old `pc' alive.

       offset = i << 3
       helper ()           =>     helper ()
       [base + offset] = x        [base + i * 8] = x

   Later versions of GCC do not fold a shift across a call, though one value crosses it either
   way.  */
#include "gcc/gcc.h"

#include "gcc/options.h"
#include "gcc/conventions/attributes.h"

/* The memory that INSN loads or stores, if its address is a pseudo plus something.  */
static rtx accessed_memory(rtx_insn *insn)
{
    rtx set = NONJUMP_INSN_P(insn) ? single_set(insn) : NULL_RTX;
    if (!set)
        return NULL_RTX;
    rtx memory = MEM_P(SET_DEST(set)) ? SET_DEST(set) : SET_SRC(set);
    if (GET_CODE(memory) == ZERO_EXTEND || GET_CODE(memory) == SIGN_EXTEND)
        memory = XEXP(memory, 0);
    if (!MEM_P(memory) || GET_CODE(XEXP(memory, 0)) != PLUS)
        return NULL_RTX;
    rtx base = XEXP(XEXP(memory, 0), 0);
    return REG_P(base) && !HARD_REGISTER_P(base) ? memory : NULL_RTX;
}

/* The proof: dataflow, which the search does not use, must show that nothing on the one path
   from INSN to USER defines a register of INSN's SET.  */
static void verify_equal(rtx_insn *insn, rtx_insn *user, rtx set)
{
    df_ref def;
    for (rtx_insn *at = user; at != insn;) {
        basic_block block = BLOCK_FOR_INSN(at);
        if (at == BB_HEAD(block) && EDGE_COUNT(block->preds) != 1)
            return report_verify_failure(user, "block %d has another way in", block->index);
        at = at == BB_HEAD(block) ? BB_END(EDGE_PRED(block, 0)->src) : PREV_INSN(at);
        if (NONDEBUG_INSN_P(at))
            FOR_EACH_INSN_DEF (def, at)
                if (refers_to_regno_p(DF_REF_REGNO(def), SET_SRC(set)) ||
                    (at != insn && DF_REF_REGNO(def) == REGNO(SET_DEST(set))))
                    report_verify_failure(user, "r%u has changed", DF_REF_REGNO(def));
    }
}

/* The instruction that runs before INSN on every path, or null.  */
static rtx_insn *only_predecessor(rtx_insn *insn)
{
    if (rtx_insn *previous = prev_nonnote_nondebug_insn_bb(insn))
        return previous;
    basic_block block = BLOCK_FOR_INSN(insn);
    if (!single_pred_p(block) || single_pred(block) == ENTRY_BLOCK_PTR_FOR_FN(cfun) ||
        single_pred_edge(block)->flags & EDGE_COMPLEX)
        return nullptr;
    rtx_insn *last = BB_END(single_pred(block));
    if (NOTE_INSN_BASIC_BLOCK_P(last))
        return nullptr;
    return NONDEBUG_INSN_P(last) ? last : prev_nonnote_nondebug_insn_bb(last);
}

/* The last assignment to a pseudo before USER that is WANTED, if its two sides are still equal.  */
template <typename predicate> static rtx find_equation(rtx_insn *user, predicate wanted)
{
    /* The arguments of one call may lie between the two.  */
    enum { REACH = 32 };
    auto_vec<rtx_insn *, REACH> passed;
    for (rtx_insn *insn = user; passed.length() < REACH && (insn = only_predecessor(insn));) {
        passed.quick_push(insn);
        rtx set = NONJUMP_INSN_P(insn) ? single_set(insn) : NULL_RTX;
        if (!set || !REG_P(SET_DEST(set)) || HARD_REGISTER_P(SET_DEST(set)) || !wanted(set))
            continue;
        for (rtx_insn *each : passed)
            if (modified_in_p(SET_SRC(set), each) ||
                (each != insn && modified_in_p(SET_DEST(set), each)))
                return NULL_RTX;
        if (options.verify)
            verify_equal(insn, user, set);
        return set;
    }
    return NULL_RTX;
}

/* True if the address is now one register.  That pays only if it ends the life of the base.  */
static bool share_address(rtx_insn *insn, rtx memory)
{
    rtx address = XEXP(memory, 0), base = XEXP(address, 0), offset = XEXP(address, 1);
    bool suits = CONST_INT_P(offset)
                     ? aarch64_offset_9bit_signed_unscaled_p(GET_MODE(memory), INTVAL(offset))
                     : REG_P(offset) && !HARD_REGISTER_P(offset);
    if (!suits || !find_reg_note(insn, REG_DEAD, base))
        return false;
    rtx set = find_equation(insn, [&](rtx set) { return rtx_equal_p(SET_SRC(set), address); });
    return set && validate_change(insn, &XEXP(memory, 0), SET_DEST(set), false);
}

static void fold_shift(rtx_insn *insn, rtx memory)
{
    rtx base = XEXP(XEXP(memory, 0), 0), offset = XEXP(XEXP(memory, 0), 1);
    HOST_WIDE_INT size;
    if (!GET_MODE_SIZE(GET_MODE(memory)).is_constant(&size) || size > UNITS_PER_WORD)
        return;
    rtx set = find_equation(insn, [&](rtx set) {
        rtx shift = SET_SRC(set);
        return SET_DEST(set) == offset && GET_CODE(shift) == ASHIFT && REG_P(XEXP(shift, 0)) &&
               !HARD_REGISTER_P(XEXP(shift, 0)) && XEXP(shift, 1) == GEN_INT(exact_log2(size));
    });
    if (set && find_reg_note(insn, REG_DEAD, offset)) {
        rtx scaled = gen_rtx_MULT(Pmode, XEXP(SET_SRC(set), 0), GEN_INT(size));
        validate_change(insn, &XEXP(memory, 0), gen_rtx_PLUS(Pmode, scaled, base), false);
    }
}

static void tighten_addresses(basic_block block)
{
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn)
        if (rtx memory = accessed_memory(insn); memory && !share_address(insn, memory))
            fold_shift(insn, memory);
}

bool is_handler(void)
{
    const abi_description *convention = convention_of_abi(crtl->abi->id());
    return convention && convention->moves_arguments && flag_auto_inc_dec;
}

static void run(const pass_context *)
{
    if (!crtl->tail_call_emit)
        return;
    df_note_add_problem();
    df_analyze();
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        tighten_addresses(block);
}

const pass_entry dispatch_entry = {run};
