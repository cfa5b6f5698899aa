/* Tightens the addresses in a preserve_none handler that ends by calling the next.

       next = pc + 16             next = pc + 16
       run = [pc + 16]     =>     run = [next]        which GCC makes     ldr x16, [x20, 16]!
       run (next, ...)            run (next, ...)

   GCC's auto_inc_dec pass knows the second form, but its propagation has made the first by then.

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

/* The proof: dataflow, which the search does not use, must show that nothing from INSN to USER
   defines a register of INSN's SET.  */
static void verify_equal(rtx_insn *insn, rtx_insn *user, rtx set)
{
    df_ref def;
    for (rtx_insn *at = insn; at != user; at = NEXT_INSN(at))
        if (NONDEBUG_INSN_P(at))
            FOR_EACH_INSN_DEF (def, at)
                if (refers_to_regno_p(DF_REF_REGNO(def), SET_SRC(set)) ||
                    (at != insn && DF_REF_REGNO(def) == REGNO(SET_DEST(set))))
                    report_verify_failure(user, "r%u has changed", DF_REF_REGNO(def));
}

/* The last assignment to a pseudo before USER that is WANTED, if its two sides are still equal.  */
template <typename predicate> static rtx find_equation(rtx_insn *user, predicate wanted)
{
    /* The arguments of one call may lie between the two.  */
    enum { REACH = 32 };
    rtx_insn *insn = user;
    for (int i = 0; i < REACH && (insn = prev_nonnote_nondebug_insn_bb(insn)); i++) {
        rtx set = NONJUMP_INSN_P(insn) ? single_set(insn) : NULL_RTX;
        if (!set || !REG_P(SET_DEST(set)) || HARD_REGISTER_P(SET_DEST(set)) || !wanted(set))
            continue;
        if (modified_in_p(SET_SRC(set), insn) || modified_between_p(SET_SRC(set), insn, user) ||
            modified_between_p(SET_DEST(set), insn, user))
            break;
        if (options.verify)
            verify_equal(insn, user, set);
        return set;
    }
    return NULL_RTX;
}

/* Write-back pays only if it need not copy the base first.  */
static void share_address(rtx_insn *insn, rtx memory)
{
    rtx address = XEXP(memory, 0);
    if (!aarch64_offset_9bit_signed_unscaled_p(GET_MODE(memory), INTVAL(XEXP(address, 1))) ||
        !find_reg_note(insn, REG_DEAD, XEXP(address, 0)))
        return;
    if (rtx set = find_equation(insn, [&](rtx set) { return rtx_equal_p(SET_SRC(set), address); }))
        validate_change(insn, &XEXP(memory, 0), SET_DEST(set), false);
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
        if (rtx memory = accessed_memory(insn))
            (CONST_INT_P(XEXP(XEXP(memory, 0), 1)) ? share_address : fold_shift)(insn, memory);
}

bool is_handler(void)
{
    const abi_description *convention = convention_of_abi(crtl->abi->id());
    return convention && convention->moves_arguments && flag_auto_inc_dec;
}

static void run(const pass_context *)
{
    df_note_add_problem();
    df_analyze();
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        if (CALL_P(BB_END(block)) && SIBLING_CALL_P(BB_END(block)))
            tighten_addresses(block);
}

const pass_entry dispatch_entry = {run};
