/* Reads the function into the machine model, and answers the passes' questions about the
   target.  */
#include "gcc/gcc.h"
#include "insn-attr.h"

#include "gcc/flow.h"
#include "gcc/machine/session.h"
#include "gcc/target/aliasing.h"

/* Calls VISIT (mem, is_stored) for each access of PATTERN, until that gives true.  */
template <typename visitor> static bool any_access(rtx pattern, visitor visit)
{
    bool found = false;
    rtx stored = nullptr;
    each_expression(pattern, [&](rtx x) {
        if (GET_CODE(x) == SET)
            stored = GET_CODE(SET_DEST(x)) == ZERO_EXTRACT ? XEXP(SET_DEST(x), 0) : SET_DEST(x);
        else if (MEM_P(x))
            found = found || visit(x, x == stored);
    });
    return found;
}

static bool may_conflict(mc_function *fn, insn_id earlier, insn_id later)
{
    rtx_insn *const *rtl = session_of(fn)->rtl.at;
    return any_access(PATTERN(rtl[earlier]), [&](rtx first, bool first_stores) {
        return any_access(PATTERN(rtl[later]), [&](rtx second, bool second_stores) {
            return objects_may_conflict(first, first_stores, second, second_stores);
        });
    });
}

/* False for an asm, a use and a clobber.  */
static bool is_described(rtx_insn *insn)
{
    return recog_memoized(insn) >= 0;
}

static bool has_text(const rtx_insn *insn)
{
    return GET_CODE(PATTERN(insn)) != USE && GET_CODE(PATTERN(insn)) != CLOBBER;
}

static unsigned latency(mc_function *fn, insn_id producer, insn_id consumer)
{
    rtx_insn *const *rtl = session_of(fn)->rtl.at;
    if (!is_described(rtl[producer]))
        return has_text(rtl[producer]);
    int cycles = consumer != NO_ID && is_described(rtl[consumer])
                     ? insn_latency(rtl[producer], rtl[consumer])
                     : insn_default_latency(rtl[producer]);
    return MIN(cycles, UINT8_MAX);
}

static bool fuses(mc_function *fn, insn_id first, insn_id second)
{
    rtx_insn *const *rtl = session_of(fn)->rtl.at;
    return is_described(rtl[first]) && is_described(rtl[second]) &&
           targetm.sched.macro_fusion_pair_p(rtl[first], rtl[second]);
}

static void drain(mc_function *fn)
{
    machine_session *s = session_of(fn);
    if (!s->pipeline) {
        init_sched_attrs();
        dfa_start();
        s->pipeline = arena_alloc(fn->pool, state_size());
    }
    state_reset(s->pipeline);
    s->free_slots = targetm.sched.issue_rate();
}

static bool issue(mc_function *fn, insn_id id)
{
    machine_session *s = session_of(fn);
    rtx_insn *insn = s->rtl.at[id];
    if (!has_text(insn))
        return true;
    if (!s->free_slots || (is_described(insn) && state_transition(s->pipeline, insn) >= 0))
        return false;
    s->free_slots--;
    return true;
}

static void tick(mc_function *fn)
{
    state_transition(session_of(fn)->pipeline, nullptr);
    session_of(fn)->free_slots = targetm.sched.issue_rate();
}

static const mc_host host = {machine_apply, may_conflict, latency, fuses, drain, issue, tick};

insn_id machine_add(machine_session *s, rtx_insn *insn, block_id block, insn_id next)
{
    arena *pool = s->fn.pool;
    insn_id id = s->rtl.len;
    VEC_PUSH(pool, s->rtl, insn);
    VEC_PUSH(pool, s->slots, NO_ID);
    VEC_ADD(pool, s->fn.insns)->live_after = 0;
    mc_link(&s->fn, id, block, next);
    machine_describe(s, id);
    return id;
}

/* The bytes of the frame that only loads through the stack pointer can read.  An asm may read
   any.  */
static void find_private_bytes(mc_function *fn)
{
    enum { FARTHEST = 1 << 15 };
    int64_t start, end;
    if (epilogue_completed && !frame_pointer_needed && !crtl->has_asm_statement &&
        !cfun->calls_setjmp && !cfun->has_nonlocal_label && !crtl->calls_eh_return &&
        crtl->outgoing_args_size.is_constant(&start) &&
        cfun->machine->frame.frame_size.is_constant(&end) && start < FARTHEST) {
        fn->private_start = start;
        fn->private_end = MIN(end, +FARTHEST);
    }
}

static void read_registers(mc_function *fn)
{
    fn->reserved = model_set(fixed_reg_set | global_reg_set) | mc_bit(MC_FRAME_POINTER);
    fn->reserved = mc_with_uppers(fn->reserved & ~mc_bit(MC_FLAGS));
    HARD_REG_SET at_exit;
    REG_SET_TO_HARD_REG_SET(at_exit, df->exit_block_uses);
    fn->live_at_exit = mc_with_uppers(model_set(at_exit));
    if (!may_switch_streaming_mode())
        fn->scratch =
            model_set(crtl->abi->full_reg_clobbers()) & ~fn->reserved & ~mc_bit(LR_REGNUM);
}

static void read_function(machine_session *s, const pass_context *context, const bool *chosen)
{
    *s = {};
    s->context = context;
    mc_function *fn = &s->fn;
    arena *pool = fn->pool = context->scratch;
    fn->host = &host;
    edge *edges;
    fn->graph = flow_read(pool, &edges);
    fn->order = cfg_walk(&fn->graph, pool);
    fn->exit = EXIT_BLOCK;
    fn->for_size = optimize_function_for_size_p(cfun);
    bool *is_abnormal = ARENA_RAW(pool, bool, fn->graph.n_edges);
    for (edge_id e = 0; e < fn->graph.n_edges; e++)
        is_abnormal[e] = edges[e]->flags & (EDGE_COMPLEX | EDGE_CROSSING);
    fn->is_abnormal = is_abnormal;
    read_registers(fn);

    fn->blocks = ARENA_RAW(pool, mc_block, fn->graph.n_blocks);
    for (block_id b = 0; b < fn->graph.n_blocks; b++)
        fn->blocks[b] = {NO_ID, NO_ID, 0, 0, 1, false};
    uint32_t count = 0;
    for (rtx_insn *insn = chosen ? nullptr : get_insns(); insn; insn = NEXT_INSN(insn))
        count += NONDEBUG_INSN_P(insn);
    VEC_RESERVE(pool, fn->insns, count + count / 16);
    VEC_RESERVE(pool, s->rtl, count);
    VEC_RESERVE(pool, s->slots, count);
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        if (chosen && !chosen[block->index])
            continue;
        fn->blocks[block->index].frequency = flow_frequency(block->count);
        fn->blocks[block->index].is_cold = probably_never_executed_bb_p(cfun, block);
        rtx_insn *insn;
        FOR_BB_INSNS (block, insn)
            if (NONDEBUG_INSN_P(insn))
                machine_add(s, insn, block->index, NO_ID);
    }
}

void machine_open(machine_session *s, const pass_context *context)
{
    read_function(s, context, nullptr);
    s->is_optional = true;
    find_private_bytes(&s->fn);
    mc_find_liveness(&s->fn);
    df_set_flags(DF_DEFER_INSN_RESCAN);
    if (MAY_HAVE_DEBUG_BIND_INSNS)
        binds_open(s);
    if (context->dump)
        mc_print(context->dump, &s->fn);
}

void machine_open_blocks(machine_session *s, const pass_context *context, const bool *chosen)
{
    read_function(s, context, chosen);
}

void machine_close(machine_session *s)
{
    if (s->binds && s->changed)
        binds_close(s);
    if (s->pipeline)
        dfa_finish();
}
