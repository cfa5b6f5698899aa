/* Puts a plan's code on the edges of the function, and makes its copies of blocks.  */
#include "gcc/gcc.h"

#include "gcc/frame/frame.h"

static const frame_state FRAMELESS = {}, FRAMED = {true, false, false, 0, 0};
static const frame_plan NO_PLAN = {};

static rtx_insn *finish_sequence(void)
{
    rtx_insn *sequence = get_insns();
    end_sequence();
    return sequence;
}

/* GCC would give a sequence's own branches their blocks at once.  They get them after the proof.  */
static void put_on_edge(rtx_insn *sequence, edge e)
{
    for (rtx_insn *insn = sequence; insn; insn = NEXT_INSN(insn))
        if (JUMP_P(insn)) {
            basic_block block = split_edge(e);
            emit_insn_after_noloc(sequence, BB_END(block), block);
            return;
        }
    insert_insn_on_edge(sequence, e);
    commit_one_edge_insertion(e);
}

static bool same_state(const frame_state *a, const frame_state *b)
{
    return a->framed == b->framed && a->saved == b->saved;
}

/* LIVE is what is live on the edge.  */
static void change_state_on_edge(edge e, const frame_state *from, const frame_state *to,
                                 const frame_plan *plan, place_set live)
{
    start_sequence();
    if (from->framed && !to->framed)
        frame_emit_handover(plan, live, false);
    frame_emit_restores(plan, from->saved & ~to->saved);
    if (from->framed && !to->framed)
        frame_emit_epilogue(EPILOGUE_GOES_ON);
    if (!from->framed && to->framed)
        frame_emit_prologue();
    frame_emit_saves(plan, to->saved & ~from->saved);
    if (!from->framed && to->framed)
        frame_emit_handover(plan, live, true);
    put_on_edge(finish_sequence(), e);
}

/* Ends the block that E, an edge to the exit, leaves in the state FROM.  A frameless block gets a
   simple return, because the other kind may check a signature that only the prologue makes.  */
static void leave_function(edge e, const frame_state *from, const frame_plan *plan)
{
    rtx_insn *last = BB_END(e->src);
    bool sibcall = CALL_P(last) && SIBLING_CALL_P(last);
    if (sibcall ? !from->framed : !(e->flags & EDGE_FALLTHRU))
        return;
    start_sequence();
    frame_emit_restores(plan, from->saved);
    if (from->framed)
        frame_emit_epilogue(sibcall ? EPILOGUE_BEFORE_SIBCALL : EPILOGUE_RETURNS, last);
    else
        JUMP_LABEL(emit_jump_insn(targetm.gen_simple_return())) = simple_return_rtx;
    rtx_insn *sequence = finish_sequence();
    if (sibcall) {
        emit_insn_before_noloc(sequence, last, e->src);
        return;
    }
    basic_block block =
        control_flow_insn_p(last) || !single_succ_p(e->src) ? split_edge(e) : e->src;
    emit_barrier_after(emit_insn_after_noloc(sequence, BB_END(block), block));
    single_succ_edge(block)->flags &= ~EDGE_FALLTHRU;
}

void frame_wrap_everything(void)
{
    auto_vec<edge, 8> exits;
    for (edge e : EXIT_BLOCK_PTR_FOR_FN(cfun)->preds)
        exits.safe_push(e);
    change_state_on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), &FRAMELESS, &FRAMED,
                         &NO_PLAN, 0);
    for (edge e : exits)
        leave_function(e, &FRAMED, &NO_PLAN);
}

/* On the way to a dead end nothing reads the caller's value of an unsaved register, so a later pass
   might borrow it.  But a call there may throw, so the call is said to read it.  That also keeps
   calls in different states from being merged.  */
static void keep_unsaved_for_unwinder(basic_block block, place_set unsaved)
{
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn)
        if (CALL_P(insn)) {
            for (unsigned regno = 0; regno <= LAST_SAVED_REGNUM; regno++)
                if (unsaved & place_bit(regno))
                    use_reg(&CALL_INSN_FUNCTION_USAGE(insn),
                            gen_raw_REG(reg_raw_mode[regno], regno));
            df_insn_rescan(insn);
        }
}

static void adapt_blocks(const frame_view *view, const frame_layout *layout, const frame_plan *plan)
{
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        const frame_state *state = &plan->blocks[block->index];
        place_set unsaved = plan->separate & ~state->saved;
        frame_adapt_block(block, plan, state->framed,
                          state->framed ? unsaved : layout->contents | layout->pointers,
                          view->live[block->index]);
        if (unsaved && !state->returns)
            keep_unsaved_for_unwinder(block, unsaved);
        /* This keeps GCC from merging the tails of dead ends, which is safe if all are in one state.  */
        crtl->shrink_wrapped |=
            state->framed ? unsaved && EDGE_COUNT(block->succs) == 0 : !state->returns;
    }
}

static void move_to_copy(edge e, basic_block *copies)
{
    basic_block original = e->dest, copy = copies[original->index];
    profile_count moved = e->count();
    copy->count += moved;
    original->count -= moved;
    redirect_edge_and_branch_force(e, copy);
}

static basic_block copy_block(basic_block original)
{
    profile_count count = original->count;
    basic_block copy = duplicate_block(original, nullptr, nullptr);
    copy->count = count.apply_scale(0, 1);
    if (!find_fallthru_edge(copy->succs))
        emit_barrier_after_bb(copy);

    return copy;
}

/* Leads frameless paths into copies of the tails.  In reverse postorder a copy has its whole count
   before it passes that on.  */
static void copy_tails(const frame_view *view, const frame_layout *layout, const frame_plan *plan,
                       arena *pool)
{
    const frame_function *fn = &view->fn;
    basic_block *copies = ARENA_ZERO(pool, basic_block, fn->graph.n_blocks);
    for (block_id b = 0; b < fn->graph.n_blocks; b++)
        if (plan->blocks[b].copied) {
            copies[b] = copy_block(BASIC_BLOCK_FOR_FN(cfun, b));
            frame_adapt_block(copies[b], plan, false, layout->contents | layout->pointers,
                              view->live[b]);
        }
    for (uint32_t i = 0; i < fn->order.n_reached; i++) {
        block_id block = fn->order.rpo[i];
        if (copies[block]) {
            auto_vec<edge, 4> successors;
            for (edge e : copies[block]->succs)
                successors.safe_push(e);
            for (edge e : successors)
                if (e->dest->index == EXIT_BLOCK)
                    leave_function(e, &FRAMELESS, plan);
                else
                    move_to_copy(e, copies);
        } else if (!plan->blocks[block].framed) {
            CFG_EACH_SUCC (e, &fn->graph, block)
                if (copies[fn->graph.edges[*e].to])
                    move_to_copy(view->edges[*e], copies);
        }
    }
}

/* The edges that enter a block in one state, and the block of their own that they then share.  */
struct arrival {
    const frame_state *from;
    edge first;
    basic_block shared;
};

static void join_arrival(arrival *group, edge e)
{
    if (!group->shared)
        group->shared = split_edge(group->first);
    group->shared->count += e->count();
    redirect_edge_and_branch_force(e, group->shared);
}

static void enter_block(const frame_view *view, const frame_plan *plan, block_id block)
{
    const frame_state *to = &plan->blocks[block];
    auto_vec<arrival, 4> groups;
    CFG_EACH_PRED (e, &view->fn.graph, block) {
        const frame_state *from = &plan->blocks[view->fn.graph.edges[*e].from];
        if (same_state(from, to) || (to->copied && !from->framed))
            continue;
        arrival *group = groups.begin();
        while (group != groups.end() && !same_state(group->from, from))
            group++;
        if (group == groups.end())
            groups.safe_push({from, view->edges[*e], nullptr});
        else
            join_arrival(group, view->edges[*e]);
        /* Restores that the function outlives look dead to later passes, unless this is set.  */
        crtl->shrink_wrapped_separate |= from->framed;
    }
    for (const arrival &group : groups)
        change_state_on_edge(group.shared ? single_succ_edge(group.shared) : group.first,
                             group.from, to, plan, view->live[block]);
}

void frame_apply_plan(const frame_view *view, const frame_layout *layout, const frame_plan *plan,
                      arena *pool)
{
    const frame_function *fn = &view->fn;
    crtl->shrink_wrapped_separate = plan->separate != 0;
    frame_adopt_units(layout, plan);
    adapt_blocks(view, layout, plan);
    copy_tails(view, layout, plan, pool);
    for (uint32_t i = 1; i < fn->order.n_reached; i++)
        if (fn->order.rpo[i] != fn->exit)
            enter_block(view, plan, fn->order.rpo[i]);
    CFG_EACH_PRED (e, &fn->graph, fn->exit)
        leave_function(view->edges[*e], &plan->blocks[fn->graph.edges[*e].from], plan);
}
