/* The epilogue pass: gives the function its prologues and epilogues.  */
#include "gcc/gcc.h"

#include "gcc/frame/frame.h"
#include "gcc/record.h"

/* Why the frame must cover the whole function, or null.  */
static const char *reason_not_to_shrink(void)
{
    if (!optimize || !flag_shrink_wrap)
        return "shrink-wrapping is off";
    if (crtl->profile)
        return "the profiler expects it";
    if (crtl->calls_eh_return)
        return "__builtin_eh_return leaves through it";
    if (may_switch_streaming_mode())
        return "changes of streaming mode rely on it";
    /* The target complains of this each time that it is asked for a prologue.  */
    if (flag_stack_check == STATIC_BUILTIN_STACK_CHECK &&
        !cfun->machine->frame.frame_size.is_constant())
        return "its size cannot be checked";
    if (known_eq(cfun->machine->frame.frame_size, 0))
        return "it is empty";
    if (n_basic_blocks_for_fn(cfun) == NUM_FIXED_BLOCKS + 1 && frame_saved_registers())
        return "there is only one block";
    return nullptr;
}

/* Options can ask for a frame record or a signed return address where no instruction needs one.  */
static bool omits_promised_frame(const frame_view *view, const frame_plan *plan)
{
    for (block_id b = 0; b < view->fn.graph.n_blocks; b++)
        if (plan->blocks[b].framed)
            return false;
    return cfun->machine->frame.emit_frame_chain || aarch64_return_address_signing_enabled();
}

/* Gives null if it has placed the frame, and otherwise the reason why not.  */
static const char *shrink_wrap(const pass_context *context)
{
    frame_view view = frame_read_function(context->scratch);
    if (frame_sink_insns(&view, context))
        view = frame_read_function(context->scratch);
    frame_layout layout = frame_read_layout();
    frame_plan plan = frame_make_plan(&view.fn, &layout, view.live, context->scratch);
    if (omits_promised_frame(&view, &plan))
        return "the options ask for one";
    if (context->dump)
        frame_dump_plan(context->dump, &view, &layout, &plan);
    if (explanation_wanted())
        explain_frame(&view, &plan, nullptr, context->scratch);
    frame_apply_plan(&view, &layout, &plan, context->scratch);
    return nullptr;
}

/* The passes since allocation leave their chains of definitions and uses in a pool that only a
   garbage collection empties.  We make too little garbage to cause one.  GCC's collected heap
   cannot use what the C library keeps, so that goes back to the system.  */
static void release_pooled_memory(void)
{
    enum { LARGE_FUNCTION = 10000 };
    if (!optimize || get_max_uid() < LARGE_FUNCTION)
        return;
    memory_block_pool::trim();
    return_free_memory();
}

/* A jump table holds distances, which the assembler cannot take between sections.  So a case in the
   other partition is reached through a jump from the table's own.  */
static void keep_cases_near(void)
{
    auto_vec<edge> far;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        if (tablejump_p(BB_END(block), nullptr, nullptr))
            for (edge e : block->succs)
                if (e->flags & EDGE_CROSSING)
                    far.safe_push(e);
    for (edge e : far)
        split_edge(e);
}

static void prepare(const pass_context *)
{
    release_pooled_memory();
    if (optimize)
        cleanup_cfg(0);
    /* The target asks which scratch registers the body leaves alone.  */
    if (df)
        df_compute_regs_ever_live(false);
}

/* The target's code may branch, to change the streaming mode or for __builtin_eh_return.  */
static bool has_new_branches;

static void run(const pass_context *context)
{
    int labels = max_label_num();
    const char *reason = reason_not_to_shrink();
    if (!reason)
        reason = shrink_wrap(context);
    if (reason) {
        if (context->dump)
            fprintf(context->dump, "the frame covers the whole function: %s\n\n", reason);
        if (explanation_wanted())
            explain_frame(nullptr, nullptr, reason, context->scratch);
        frame_wrap_everything();
    }
    epilogue_completed = 1;
    if (crtl->has_bb_partition)
        keep_cases_near();
    has_new_branches = reason && max_label_num() != labels;
}

static void finish(const pass_context *)
{
    if (has_new_branches) {
        auto_sbitmap blocks(last_basic_block_for_fn(cfun));
        bitmap_ones(blocks);
        find_many_sub_basic_blocks(blocks);
    }
    if (df)
        df_update_entry_exit_and_calls();

    fixup_partitions();
    /* With the frame laid out, an access to it may turn out unable to trap.  */
    if (cfun->can_throw_non_call_exceptions)
        purge_all_dead_edges();
    cleanup_cfg(optimize ? CLEANUP_EXPENSIVE : 0);
    if (flag_stack_usage_info || flag_callgraph_info)
        output_stack_usage();
}

const pass_entry frame_entry = {run, prepare, finish};
