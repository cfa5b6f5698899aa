/* The pass `bbro': puts the blocks into the order that core/machine/block_order.h chooses.  GCC's
   layout mode then adds, removes and inverts the jumps.  */
#include "gcc/gcc.h"

#include "gcc/flow.h"
#include "gcc/passes.h"

extern "C" {
#include "core/machine/block_order.h"
}

/* Copies change the best order, and the new order may have a jump that is worth another copy.  */
enum { COPYING_ROUNDS = 2 };

/* An asm's text may define a label, and a call that returns twice must stay one call.  */
static bool may_be_copied(rtx_insn *insn)
{
    return asm_noperands(PATTERN(insn)) < 0 && GET_CODE(PATTERN(insn)) != ASM_INPUT &&
           !(CALL_P(insn) && find_reg_note(insn, REG_SETJMP, nullptr));
}

static order_block read_block(basic_block block, uint32_t largest_copy)
{
    order_block result = {flow_frequency(block->count), 0, BB_PARTITION(block) == BB_COLD_PARTITION,
                          true, false};
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn)
        if (NONDEBUG_INSN_P(insn) && result.is_copyable) {
            result.is_copyable = may_be_copied(insn) && result.size <= largest_copy;
            result.size += get_attr_min_length(insn) / 4;
        } else
            result.size += NONDEBUG_INSN_P(insn);
    for (edge e : block->succs)
        result.is_copyable &=
            !(e->flags & (EDGE_COMPLEX | EDGE_CROSSING)) || e->flags & EDGE_SIBCALL;
    result.is_copyable = result.is_copyable && can_duplicate_block_p(block);
    result.for_size = flag_reorder_blocks_algorithm == REORDER_BLOCKS_ALGORITHM_SIMPLE ||
                      optimize_bb_for_size_p(block);
    return result;
}

static order_edge read_edge(edge e, float source_frequency)
{
    float probability = e->probability.initialized_p()
                            ? float(e->probability.to_reg_br_prob_base()) / REG_BR_PROB_BASE
                            : 1.0F / EDGE_COUNT(e->src->succs);
    bool is_inner = e->src->index >= NUM_FIXED_BLOCKS && e->dest->index >= NUM_FIXED_BLOCKS;
    return {source_frequency * probability,
            is_inner && !(e->flags & (EDGE_COMPLEX | EDGE_CROSSING)) &&
                (e->flags & EDGE_FALLTHRU || any_condjump_p(BB_END(e->src)))};
}

static order_problem read_problem(arena *pool)
{
    edge *edges;
    order_problem problem = {};
    problem.graph = flow_read(pool, &edges);
    problem.for_size = optimize_function_for_size_p(cfun);
    problem.largest_copy = param_max_grow_copy_bb_insns;
    order_block *blocks = ARENA_ZERO(pool, order_block, problem.graph.n_blocks);
    block_id *present = ARENA_RAW(pool, block_id, problem.graph.n_blocks);
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        blocks[block->index] = read_block(block, problem.largest_copy);
        present[problem.n_present++] = block->index;
    }
    /* The code starts with the entry's successor, wherever that stands now.  */
    block_id *first = std::find(present, present + problem.n_present,
                                block_id(single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun))->index));
    std::rotate(present, first, first + 1);
    order_edge *described = ARENA_RAW(pool, order_edge, problem.graph.n_edges);
    for (edge_id e = 0; e < problem.graph.n_edges; e++)
        described[e] = read_edge(edges[e], blocks[edges[e]->src->index].frequency);
    problem.blocks = blocks;
    problem.edges = described;
    problem.present = present;
    return problem;
}

static rtx_insn *last_instruction(basic_block block)
{
    rtx_insn *insn = BB_END(block);
    while (insn != BB_HEAD(block) && !NONDEBUG_INSN_P(insn))
        insn = PREV_INSN(insn);
    return insn;
}

static bool make_copy(const order_copy &copy, FILE *dump)
{
    basic_block from = BASIC_BLOCK_FOR_FN(cfun, copy.from);
    edge e = find_edge(from, BASIC_BLOCK_FOR_FN(cfun, copy.to));
    if (single_pred_p(e->dest) || !may_change())
        return false;
    note_change(CHANGE_TAIL_COPIED, last_instruction(e->dest));
    for (uint32_t i = 0; i < copy.length && (!i || !single_pred_p(e->dest)); i++) {
        if (dump)
            fprintf(dump, "block %d gets its own copy of block %d\n", e->src->index,
                    e->dest->index);
        basic_block tail = duplicate_block(e->dest, e, e->src);
        if (i + 1 < copy.length)
            e = single_succ_edge(tail);
    }
    return true;
}

static bool copy_tails(const order_problem *problem, const block_id *order,
                       const pass_context *context)
{
    bool copied = false;
    order_copies copies = order_choose_copies(problem, order, context->scratch);
    VEC_EACH (copy, copies)
        copied |= make_copy(*copy, context->dump);
    return copied;
}

/* The frame of a function that changes streaming mode is made later, so it may still fall off its
   end.  */
static bool falls_into_exit(void)
{
    return find_fallthru_edge(EXIT_BLOCK_PTR_FOR_FN(cfun)->preds);
}

/* GCC never inverts a test of floating-point flags, because the inverse may need another
   comparison.  But the comparison is made by now, and the inverse of the test is exact.  */
static void invert_float_test(basic_block block)
{
    rtx_insn *jump = BB_END(block);
    if (!any_condjump_p(jump) || EDGE_COUNT(block->succs) != 2)
        return;
    rtx *test = &XEXP(SET_SRC(pc_set(jump)), 0), flags = XEXP(*test, 0);
    edge taken = BRANCH_EDGE(block), other = FALLTHRU_EDGE(block);
    if ((GET_MODE(flags) != CCFPmode && GET_MODE(flags) != CCFPEmode) ||
        (taken->flags | other->flags) & EDGE_CROSSING || other->dest == block->aux ||
        (taken->dest != block->aux && !(other->probability > taken->probability)))
        return;
    rtx inverse = shallow_copy_rtx(*test);
    PUT_CODE(inverse, reverse_condition_maybe_unordered(GET_CODE(*test)));
    if (!validate_change(jump, test, inverse, false))
        return;
    bool redirected = redirect_jump(as_a<rtx_jump_insn *>(jump), block_label(other->dest), 0);
    gcc_assert(redirected);
    taken->flags |= EDGE_FALLTHRU;
    other->flags &= ~EDGE_FALLTHRU;
    update_br_prob_note(block);
}

/* GCC's earlier passes leave some edges at another line under -g, which would show in the jumps
   that are made for them.  Without a line of its own, a jump belongs to that of the code before
   it.  */
static void forget_lines_of_edges(basic_block block)
{
    for (edge e : block->succs)
        e->goto_locus = UNKNOWN_LOCATION;
}

static void set_order(const block_id *order, uint32_t count, FILE *dump)
{
    for (uint32_t i = 0; i < count; i++) {
        BASIC_BLOCK_FOR_FN(cfun, order[i])->aux =
            i + 1 < count ? BASIC_BLOCK_FOR_FN(cfun, order[i + 1]) : nullptr;
        if (dump)
            fprintf(dump, "%s%u%s", i ? " " : "order: ", order[i], i + 1 < count ? "" : "\n\n");
    }
    basic_block first = BASIC_BLOCK_FOR_FN(cfun, order[0]);
    unlink_block(first);
    link_block(first, ENTRY_BLOCK_PTR_FOR_FN(cfun));
}

static void run(const pass_context *context)
{
    arena *pool = context->scratch;
    if (n_basic_blocks_for_fn(cfun) == NUM_FIXED_BLOCKS + 1) {
        crtl->bb_reorder_complete = true;
        return;
    }
    cfg_layout_initialize(0);
    order_problem problem = read_problem(pool);
    const block_id *order;
    bool reorders = may_change() && !falls_into_exit();
    if (reorders) {
        note_change(CHANGE_BLOCKS_ORDERED, nullptr);
        order = order_blocks(&problem, pool);
        for (int round = 0; round < COPYING_ROUNDS && copy_tails(&problem, order, context);
             round++) {
            cleanup_cfg(0);
            problem = read_problem(pool);
            order = order_blocks(&problem, pool);
        }
    } else
        order = order_partitions(&problem, pool);
    set_order(order, problem.n_present, context->dump);
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        if (reorders)
            invert_float_test(block);
        if (!optimize_debug)
            forget_lines_of_edges(block);
    }
    crtl->bb_reorder_complete = true;
    cfg_layout_finalize();
}

const pass_entry bbro_entry = {run};
