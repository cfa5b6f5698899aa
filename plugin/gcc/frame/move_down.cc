/* Moves instructions down to the successor that needs them; core/frame/sink.h decides which.  */
#include "gcc/gcc.h"
#include "valtrack.h"

#include "gcc/frame/frame.h"
#include "gcc/machine/session.h"

extern "C" {
#include "core/frame/sink.h"
#include "core/machine/postreload.h"
}

struct sinker {
    frame_view *view;
    const pass_context *context;
    place_set saved, fixed;
    bool changed;
};

static bool contains_volatile(const_rtx pattern)
{
    return volatile_insn_p(pattern) || GET_CODE(pattern) == ASM_INPUT;
}

static sink_insn classify(const sinker *s, rtx_insn *insn)
{
    sink_insn result = {frame_register_effect(insn), SINK_STAYS};
    rtx pattern = PATTERN(insn);
    place_set movable_sources = ~s->fixed | place_bit(STACK_POINTER_REGNUM);
    if (CALL_P(insn) || contains_volatile(pattern) || (!JUMP_P(insn) && control_flow_insn_p(insn)))
        result.kind = SINK_BARRIER;
    else if (GET_CODE(pattern) != SET || !REG_P(SET_DEST(pattern)) || side_effects_p(pattern))
        result.kind = contains_mem_rtx_p(pattern) ? SINK_STORES : SINK_STAYS;
    else if (result.effect.writes & s->fixed || result.effect.reads & ~movable_sources ||
             (cfun->can_throw_non_call_exceptions && insn_could_throw_p(insn)))
        result.kind = SINK_STAYS;
    else if (contains_mem_rtx_p(pattern))
        result.kind = SINK_LOADS;
    else if (!may_trap_p(pattern) && asm_noperands(pattern) < 0)
        result.kind = SINK_COMPUTES;
    return result;
}

/* A block made since the function was read leads straight to one that was there.  */
static place_set *live_into(const sinker *s, basic_block block)
{
    while ((block_id)block->index >= s->view->fn.graph.n_blocks)
        block = single_succ(block);
    return &s->view->live[block->index];
}

/* Splitting an edge may cost a jump, which only a callee-saved register is worth.  */
static sink_successor describe_successor(const sinker *s, edge e, bool near_entry)
{
    sink_successor successor = {*live_into(s, e->dest), 0};
    if (e->dest->index == EXIT_BLOCK || e->flags & EDGE_COMPLEX)
        return successor;
    if (single_pred_p(e->dest))
        successor.welcome = ~(place_set)0;
    else if (near_entry && !s->view->fn.for_size)
        successor.welcome = s->saved;
    return successor;
}

/* Makes the debug instructions below INSN do without its result.  */
static void bypass_in_debug_insns(rtx_insn *insn)
{
    basic_block block = BLOCK_FOR_INSN(insn);
    rtx set = PATTERN(insn);
    for (rtx_insn *at = insn; MAY_HAVE_DEBUG_BIND_INSNS && at != BB_END(block);) {
        at = NEXT_INSN(at);
        if (!DEBUG_BIND_INSN_P(at) ||
            !reg_overlap_mentioned_p(SET_DEST(set), INSN_VAR_LOCATION_LOC(at)))
            continue;
        rtx value =
            simplify_replace_rtx(INSN_VAR_LOCATION_LOC(at), SET_DEST(set), copy_rtx(SET_SRC(set)));
        bool exact = !reg_overlap_mentioned_p(SET_DEST(set), value);
        INSN_VAR_LOCATION_LOC(at) = exact ? value : gen_rtx_UNKNOWN_VAR_LOC();
        df_insn_rescan(at);
    }
}

static void move_insn(sinker *s, rtx_insn *insn, edge e)
{
    bypass_in_debug_insns(insn);
    s->changed = true;
    if (!e) {
        delete_insn(insn);
        return;
    }
    basic_block target = single_pred_p(e->dest) ? e->dest : split_edge(e);
    if (s->context->dump)
        fprintf(s->context->dump, "insn %d sinks from block %d to block %d, its only reader\n",
                INSN_UID(insn), BLOCK_FOR_INSN(insn)->index, target->index);
    remove_reg_equal_equiv_notes(insn);
    reorder_insns(insn, insn, bb_note(target));
}

static void sink_from_block(sinker *s, basic_block block, bool near_entry)
{
    edge edges[2] = {EDGE_SUCC(block, 0), EDGE_SUCC(block, 1)};
    sink_successor successors[2] = {describe_successor(s, edges[0], near_entry),
                                    describe_successor(s, edges[1], near_entry)};
    sink_search search = {successors, 2, near_entry ? s->saved : 0, 0, 0, false};
    for (rtx_insn *insn = BB_END(block), *above; insn != BB_HEAD(block); insn = above) {
        above = PREV_INSN(insn);
        if (!NONDEBUG_INSN_P(insn))
            continue;
        sink_insn description = classify(s, insn);
        if (description.kind == SINK_BARRIER)
            break;
        int choice = sink_choose(&search, &description);
        if (choice != SINK_NOWHERE)
            move_insn(s, insn, choice == SINK_DEAD ? nullptr : edges[choice]);
    }
    for (int i = 0; i < 2; i++)
        if ((block_id)edges[i]->dest->index < s->view->fn.graph.n_blocks)
            s->view->live[edges[i]->dest->index] = successors[i].live;
}

/* An argument's copy in a callee-saved register can sink only if the CHOSEN blocks read the
   argument itself.  */
static bool bypass_copies(const pass_context *context, const bool *chosen)
{
    mc_work work = {};
    work.copies = work.masks_read_all = true;
    machine_session session;
    machine_open_blocks(&session, context, chosen);
    mc_forward_values(&session.fn, &work);
    machine_close(&session);
    return session.changed;
}

static bool ends_in_test(basic_block block)
{
    return EDGE_COUNT(block->succs) == 2 && any_condjump_p(BB_END(block));
}

bool frame_sink_insns(frame_view *view, const pass_context *context)
{
    const frame_function *fn = &view->fn;
    sinker s = {view, context, frame_saved_registers(), frame_places_of(fixed_reg_set), false};
    /* The blocks that the entry reaches with no join and no use of the stack.  */
    bool *near_entry = ARENA_ZERO(context->scratch, bool, fn->graph.n_blocks);
    bool *tests_early = ARENA_ZERO(context->scratch, bool, fn->graph.n_blocks), has_any = false;
    near_entry[ENTRY_BLOCK] = tests_early[ENTRY_BLOCK] = true;
    for (uint32_t i = 1; i < fn->order.n_reached; i++) {
        block_id b = fn->order.rpo[i];
        block_id from = fn->graph.edges[fn->graph.preds[fn->graph.pred_start[b]]].from;
        near_entry[b] = cfg_n_preds(&fn->graph, b) == 1 && near_entry[from] &&
                        !(fn->blocks[b].effect.reads & place_bit(STACK_POINTER_REGNUM));
        tests_early[b] =
            near_entry[b] && tests_early[from] && ends_in_test(BASIC_BLOCK_FOR_FN(cfun, b));
        has_any |= tests_early[b];
    }
    if (has_any && s.saved && bypass_copies(context, tests_early)) {
        *view = frame_read_function(context->scratch);
        s.changed = true;
    }
    for (uint32_t i = 1; i < fn->order.n_reached; i++)
        if (basic_block block = BASIC_BLOCK_FOR_FN(cfun, fn->order.rpo[i]); ends_in_test(block))
            sink_from_block(&s, block, near_entry[block->index]);
    return s.changed;
}
