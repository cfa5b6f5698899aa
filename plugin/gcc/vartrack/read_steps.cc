/* Spells the function as steps, block by block.  */
#include "gcc/gcc.h"

#include "gcc/target/aliasing.h"
#include "gcc/vartrack/step_reader.h"

void end_step(step_reader *r, rtx_insn *insn, vt_scope_id scope)
{
    tracking *t = r->t;
    while (r->writes.len)
        VEC_PUSH(t->fn.pool, t->fn.tokens, VEC_POP(r->writes));
    VEC_PUSH(t->fn.pool, t->fn.steps, {t->fn.tokens.len, scope});
    VEC_PUSH(t->fn.pool, t->step_insns, insn);
}

void add_write(step_reader *r, vt_action action, uint32_t detail, bool kind, const_rtx access)
{
    VEC_PUSH(r->t->fn.pool, r->writes, {uintptr_t(access), detail, 0, uint8_t(action), kind});
}

uint64_t as_mask(const_hard_reg_set set)
{
    static_assert(HARD_REG_SET_LONGS > 1 && HOST_BITS_PER_WIDEST_FAST_INT == VT_REGS);
    return set.elts[0];
}

void add_clobber(step_reader *r, uint64_t registers, unsigned kept_bits)
{
    if (registers)
        VEC_PUSH(r->t->fn.pool, r->writes, {registers, 0, uint16_t(kept_bits), VT_CLOBBER, 0});
}

void add_abi_clobbers(step_reader *r, const function_abi &abi)
{
    add_clobber(r, as_mask(abi.mode_clobbers(TFmode)) >> V0_REGNUM << V0_REGNUM, 64);
    add_clobber(r, as_mask(abi.mode_clobbers(DImode)));
}

/* Binds.  */

void write_variable(step_reader *r, vt_place place)
{
    tracked_variable *variable = variable_at(r->t, place);
    variable->n_binds++;
    add_write(r, VT_WRITE, place);
    /* A location of the whole would hide those of its pieces.  */
    if (variable->whole != NO_ID && variable_at(r->t, variable->whole)->n_binds) {
        add_token(r->t, VT_UNTRACKED);
        add_write(r, VT_WRITE, variable->whole);
    }
}

void push_object(tracking *t, rtx mem)
{
    push_address(t, mem);
    add_token(t, VT_LIVES_AT);
}

static void read_bind(step_reader *r, rtx_insn *insn)
{
    tree decl = INSN_VAR_LOCATION_DECL(insn);
    rtx value = without_flags(r, INSN_VAR_LOCATION_LOC(insn));
    vt_place place = place_of(r->t, decl);
    if (place == NO_ID)
        return;
    if (MEM_P(value) && GET_MODE(value) == BLKmode && MEM_READONLY_P(value))
        push_object(r->t, value);
    else
        push_value(r->t, value, DECL_MODE(decl) == BLKmode ? GET_MODE(value) : DECL_MODE(decl));
    write_variable(r, place);
    end_step(r, insn, NO_ID);
}

/* Blocks.  */

/* An unwinder restores only what the standard convention preserves, and a jump from another
   function only the frame.  */
static void read_arrival(step_reader *r, basic_block block)
{
    unsigned flags = 0;
    for (edge in : block->preds)
        flags |= in->flags & EDGE_EH ? EDGE_EH : in->flags & EDGE_ABNORMAL_CALL;
    if (flags & EDGE_EH)
        add_abi_clobbers(r, eh_edge_abi);
    if (flags & EDGE_ABNORMAL_CALL)
        add_clobber(r, ~(uint64_t(!cfun->calls_alloca) << SP_REGNUM |
                         uint64_t(frame_pointer_needed) << HARD_FRAME_POINTER_REGNUM));
    if (flags)
        end_step(r, nullptr, NO_ID);
}

/* An instruction without a location is in the scope of the one before, as `final' has it.  */
static void move_to(step_reader *r, location_t location)
{
    if (location != UNKNOWN_LOCATION && location != r->location) {
        r->location = location;
        r->scope = scope_at(r->t, location);
    }
}

static void read_block(step_reader *r, basic_block block)
{
    if (cfun->has_nonlocal_label || vec_safe_length(cfun->eh->lp_array) > 1)
        read_arrival(r, block);
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn)
        if (DEBUG_BIND_INSN_P(insn))
            read_bind(r, insn);
        else if (DEBUG_INSN_P(insn) && cfun->debug_nonbind_markers) {
            move_to(r, INSN_LOCATION(insn));
            end_step(r, insn, debug_variable_location_views ? r->scope : NO_ID);
        } else if (NONDEBUG_INSN_P(insn) && active_insn_p(insn) &&
                   recog_memoized(insn) != CODE_FOR_stack_tie) {
            move_to(r, INSN_LOCATION(insn));
            CALL_P(insn) ? read_call(r, insn) : read_instruction(r, insn);
        }
}

/* Computed jumps may each lead to every label whose address is taken.  They go through one block of
   ours instead, the last, so that the edges are as many as the jumps and labels, not their
   product.  */
static cfg_graph read_graph(arena *pool)
{
    block_id hub = last_basic_block_for_fn(cfun);
    VEC(cfg_edge) edges = {};
    auto jumps_anywhere = [](basic_block block) {
        return block->index != ENTRY_BLOCK && computed_jump_p(BB_END(block));
    };
    basic_block block;
    FOR_BB_BETWEEN(block, ENTRY_BLOCK_PTR_FOR_FN(cfun), EXIT_BLOCK_PTR_FOR_FN(cfun), next_bb)
    {
        block_id index = block->index;
        for (edge in : block->preds)
            if (in->flags & EDGE_ABNORMAL && jumps_anywhere(in->src)) {
                VEC_PUSH(pool, edges, {hub, index});
                break;
            }
        if (jumps_anywhere(block) && EDGE_COUNT(block->succs) &&
            EDGE_SUCC(block, 0)->flags & EDGE_ABNORMAL)
            VEC_PUSH(pool, edges, {index, hub});
        else
            for (edge out : block->succs)
                if (out->dest->index != EXIT_BLOCK)
                    VEC_PUSH(pool, edges, {index, block_id(out->dest->index)});
    }
    return cfg_build(hub + 1, ENTRY_BLOCK, edges.at, edges.len, pool);
}

void read_steps(tracking *t)
{
    vt_function *fn = &t->fn;
    step_reader r = {t, {}, UNKNOWN_LOCATION, 0, nullptr, {}};
    fn->graph = read_graph(fn->pool);
    fn->blocks = ARENA_ZERO(fn->pool, vt_block, fn->graph.n_blocks);
    fn->preserved = ~as_mask(default_function_abi.full_reg_clobbers());
    fn->is_big_endian = BYTES_BIG_ENDIAN;
    fn->may_change = [](uint64_t store, uint64_t access) {
        return objects_may_conflict(const_rtx(access), true, const_rtx(store), true);
    };
    uint32_t count = 0;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        count += CALL_P(insn) + INSN_P(insn);
    VEC_RESERVE(fn->pool, fn->steps, count + count / 8);
    VEC_RESERVE(fn->pool, t->step_insns, count + count / 8);
    VEC_RESERVE(fn->pool, fn->tokens, 3 * count);

    basic_block block;
    FOR_BB_BETWEEN(block, ENTRY_BLOCK_PTR_FOR_FN(cfun), EXIT_BLOCK_PTR_FOR_FN(cfun), next_bb)
    {
        vt_step_id first = fn->steps.len;
        block->index == ENTRY_BLOCK ? read_entry(&r) : read_block(&r, block);
        fn->blocks[block->index] = {first, fn->steps.len};
        VEC_PUSH(fn->pool, fn->layout, block_id(block->index));
    }
    VEC_EACH (token, fn->tokens)
        fn->n_private_accesses +=
            (token->action == VT_LOAD || token->action == VT_STORE) && token->kind;
}
