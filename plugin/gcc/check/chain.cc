/* The verifier of the insn chain.  It checks the chain's shape, and not what instructions do.  */
#include "gcc/gcc.h"

#include "gcc/passes.h"

/* The first thing found wrong, if PROBLEM is not null.  */
struct chain_finding {
    const char *problem;
    const rtx_insn *where;
};

/* Fills BY_UID.  The other checks rely on this one to walk the chain safely.  */
static chain_finding check_links(const rtx_insn **by_uid)
{
    const rtx_insn *previous = nullptr;
    for (const rtx_insn *element = get_insns(); element; element = NEXT_INSN(element)) {
        if (!INSN_CHAIN_CODE_P(GET_CODE(element)))
            return {"the chain holds something that is no insn", previous};
        if (PREV_INSN(element) != previous)
            return {"the backward link does not match the forward link", element};
        if (!IN_RANGE(INSN_UID(element), 0, get_max_uid() - 1))
            return {"the UID was never handed out", element};
        if (by_uid[INSN_UID(element)])
            return {"two insns have the same UID", element};
        by_uid[INSN_UID(element)] = previous = element;
    }
    if (previous != get_last_insn())
        return {"the chain does not end at the last insn", previous};
    return {};
}

static bool never_falls_through(const rtx_insn *insn)
{
    if (CALL_P(insn))
        return SIBLING_CALL_P(insn);
    return JUMP_P(insn) && (any_uncondjump_p(insn) || returnjump_p(insn) || computed_jump_p(insn) ||
                            tablejump_p(insn, nullptr, nullptr));
}

static chain_finding check_barriers(void)
{
    const rtx_insn *jump = nullptr;
    for (const rtx_insn *element = get_insns(); element; element = NEXT_INSN(element)) {
        if (jump && (NONDEBUG_INSN_P(element) || NOTE_INSN_BASIC_BLOCK_P(element)))
            break;
        if (BARRIER_P(element))
            jump = nullptr;
        else if (never_falls_through(element))
            jump = element;
    }
    return {jump ? "no barrier follows an unconditional jump" : nullptr, jump};
}

static bool is_live_label(const_rtx x, const rtx_insn *const *by_uid)
{
    return LABEL_P(x) && IN_RANGE(INSN_UID(x), 0, get_max_uid() - 1) && by_uid[INSN_UID(x)] == x;
}

static const char *check_jump_table(const rtx_jump_table_data *table, const rtx_insn *const *by_uid)
{
    if (!PREV_INSN(table) || !LABEL_P(PREV_INSN(table)))
        return "a jump table does not follow its label";
    rtvec targets = table->get_labels();
    for (int i = 0; i < GET_NUM_ELEM(targets); i++)
        if (!is_live_label(label_ref_label(RTVEC_ELT(targets, i)), by_uid))
            return "a jump table names a label that is not in the chain";
    return nullptr;
}

/* In layout mode the barriers and the jump tables are kept out of the chain.  */
static bool is_chain_whole(void)
{
    return !(cfun->curr_properties & PROP_cfglayout);
}

static chain_finding check_targets(const rtx_insn *const *by_uid)
{
    for (rtx_insn *element = get_insns(); element; element = NEXT_INSN(element)) {
        bool is_named =
            JUMP_P(element) && (is_chain_whole() || !tablejump_p(element, nullptr, nullptr));
        rtx target = is_named ? JUMP_LABEL(element) : NULL_RTX;
        if (target && !ANY_RETURN_P(target) && !is_live_label(target, by_uid))
            return {"a jump names a label that is not in the chain", element};
        if (auto *table = dyn_cast<rtx_jump_table_data *>(element))
            if (const char *problem = check_jump_table(table, by_uid))
                return {problem, table};
    }
    return {};
}

/* What is wrong with ELEMENT standing in BLOCK, or between blocks if that is null.  */
static const char *check_place(const rtx_insn *element, basic_block block)
{
    if (!block) {
        if (INSN_P(element) || NOTE_INSN_BASIC_BLOCK_P(element))
            return "code stands outside every block";
        return nullptr;
    }
    if (BARRIER_P(element) || JUMP_TABLE_DATA_P(element))
        return "a barrier or jump table stands inside a block";
    if (BLOCK_FOR_INSN(element) != block)
        return "an insn names another block than the one it stands in";
    if (LABEL_P(element) && element != BB_HEAD(block))
        return "a label stands in the middle of a block";
    if (JUMP_P(element) && element != BB_END(block))
        return "a jump stands in the middle of a block";
    const rtx_insn *head = BB_HEAD(block);
    bool opens = NOTE_INSN_BASIC_BLOCK_P(element) && NOTE_BASIC_BLOCK(element) == block;
    if (opens != (element == (LABEL_P(head) ? NEXT_INSN(head) : head)))
        return "a block does not open with its own note";
    return nullptr;
}

/* True if a jump that ends BLOCK and names a label has an edge to that label's block.  */
static bool edges_follow_jump(basic_block block)
{
    rtx target = JUMP_P(BB_END(block)) ? JUMP_LABEL(BB_END(block)) : NULL_RTX;
    if (!target || !LABEL_P(target) || jump_table_for_label(as_a<rtx_code_label *>(target)))
        return true;
    for (edge out : block->succs)
        if (out->dest->index != EXIT_BLOCK && BB_HEAD(out->dest) == target)
            return true;
    return false;
}

/* The chain must pass through the blocks in their order, each from its head to its end.  */
static chain_finding check_blocks(void)
{
    basic_block inside = nullptr, next = ENTRY_BLOCK_PTR_FOR_FN(cfun)->next_bb;
    for (const rtx_insn *element = get_insns(); element; element = NEXT_INSN(element)) {
        if (!inside && next->index != EXIT_BLOCK && element == BB_HEAD(next)) {
            inside = next;
            next = next->next_bb;
        }
        if (const char *problem = check_place(element, inside))
            return {problem, element};
        if (inside && element == BB_END(inside)) {
            if (!edges_follow_jump(inside))
                return {"no edge leads to the label of a jump", element};
            inside = nullptr;
        }
    }
    if (inside || next->index != EXIT_BLOCK)
        return {"the head or end of a block is not in the chain", nullptr};
    return {};
}

static chain_finding check_chain(arena *scratch)
{
    const rtx_insn **by_uid = ARENA_ZERO(scratch, const rtx_insn *, get_max_uid());
    chain_finding found = check_links(by_uid);
    if (!found.problem)
        found = check_targets(by_uid);
    if (!found.problem && is_chain_whole())
        found = check_barriers();
    /* The passes just before final no longer keep the blocks up to date.  */
    if (!found.problem && (cfun->curr_properties & PROP_cfg))
        found = check_blocks();
    return found;
}

void verify_chain(const pass_context *context)
{
    chain_finding found = check_chain(context->scratch);
    if (found.problem)
        report_verify_failure(found.where, "%s", found.problem);
}
