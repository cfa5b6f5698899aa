/* Runs the old and the new function side by side, block by block, and asks for the proof.  */
#include "gcc/gcc.h"
#include "print-rtl.h"

#include "gcc/check/private.h"

struct walk {
    check_run *run;
    uint32_t next, end;              /* The old instructions of this block that have not run.  */
    check_block current;             /* GCC's block has the same number, until a call parts it.  */
    check_block longjmp;             /* Or NO_ID.  */
    check_pending_stores *inherited; /* By block: what its one predecessor left pending.  */
};

static void enter(walk *w, check_block block)
{
    w->current = block;
    check_enter(w->run->core, block);
}

static void enter_new_successor(walk *w)
{
    check_block next = check_add_block(w->run->core);
    check_add_edge(w->run->core, w->current, next);
    enter(w, next);
}

static void run_deleted_insns(walk *w)
{
    const old_insn *insns = w->run->old->insns.at;
    for (; w->next < w->end && !insns[w->next].survives; w->next++)
        check_run_deleted(w->run, &insns[w->next]);
}

/* Any call may end in a longjmp, and that in another return from any setjmp.  */
static void add_longjmp_edges(walk *w, const rtx_insn *call)
{
    check_add_edge(w->run->core, w->current, w->longjmp);
    enter_new_successor(w);
    if (find_reg_note(call, REG_SETJMP, nullptr))
        check_add_edge(w->run->core, w->longjmp, w->current);
}

static void run_insn(walk *w, rtx_insn *insn)
{
    check_run *run = w->run;
    const old_insn *old = check_old_form(run->old, insn);
    run->insn = insn;
    check_slots_in(run, old, insn);
    if (!old)
        return check_run_added(run, insn);
    if (w->next == w->end || old != &run->old->insns.at[w->next++])
        return check_fail(run, "insn %d is out of order", INSN_UID(insn));
    check_run_surviving(run, old, insn);
    if (CALL_P(insn) && w->longjmp != NO_ID)
        add_longjmp_edges(w, insn);
    run_deleted_insns(w);
}

static void same_register(rtx reg, void *run)
{
    check_same((check_run *)run, reg, reg);
}

static void run_return(check_run *run)
{
    diddle_return_value(same_register, run);
    check_same_globals(run);
    if (crtl->calls_eh_return)
        same_register(EH_RETURN_STACKADJ_RTX, run);
}

/* An exception or a non-local goto.  The block's last instruction has not written its results.  */
static void run_unwinding(check_run *run, bool is_exception, uint32_t n_results)
{
    run->effects.len = n_results;
    VEC_EACH (effect, run->effects)
        effect->value = check_nothing();
    HARD_REG_SET lost = is_exception ? eh_edge_abi.full_and_partial_reg_clobbers() : ~fixed_reg_set;
    check_destroy_registers(run, lost & ~global_reg_set, 0);
    for (unsigned i = 0; is_exception && EH_RETURN_DATA_REGNO(i) != INVALID_REGNUM; i++)
        check_define(run, regno_reg_rtx[EH_RETURN_DATA_REGNO(i)]);
    check_commit(run);
}

/* Every block assumes that the stack and frame pointers are where the prologue put them.  */
static void check_pinned_registers(check_run *run)
{
    for (rtx reg : {stack_pointer_rtx, hard_frame_pointer_rtx}) {
        check_value pinned = check_pinned_value(run, REGNO(reg));
        if (check_require(run->core, pinned, check_value_of(run, NEW, reg, Pmode, 0),
                          run->subjects.len))
            VEC_PUSH(run->pool, run->subjects, {run->insn, nullptr, reg});
    }
}

/* The results of a branch are stored on each ordinary way out of it.  */
static void pass_pending_stores(walk *w, edge e)
{
    if (!w->run->pending.len || e->flags & EDGE_COMPLEX)
        return;
    if (!single_pred_p(e->dest))
        check_fail(w->run, "a store is missing at the end of block %d", e->src->index);
    w->inherited[e->dest->index] = check_copy_pending(w->run->core, &w->run->pending);
}

static void run_edges(walk *w, basic_block block)
{
    check_run *run = w->run;
    check_block from = w->current;
    uint32_t n_results = run->effects.len;
    if (EDGE_COUNT(block->succs))
        check_pinned_registers(run);
    for (edge e : block->succs) {
        enter(w, from);
        if (e->flags & (EDGE_SIBCALL | EDGE_FAKE))
            continue;
        pass_pending_stores(w, e);
        if (e->dest == EXIT_BLOCK_PTR_FOR_FN(cfun)) {
            run_return(run);
        } else if (e->flags & (EDGE_EH | EDGE_ABNORMAL_CALL)) {
            enter_new_successor(w);
            run_unwinding(run, e->flags & EDGE_EH, n_results);
        }
        check_add_edge(run->core, w->current, e->dest->index);
    }
}

static void finish_old_block(walk *w)
{
    if (w->next < w->end)
        check_fail(w->run, "insn %d has left its block", w->run->old->insns.at[w->next].uid);
}

/* A new block goes on with the old instructions of the block before it, if any are left.  */
static void run_block(walk *w, basic_block block)
{
    const ra_check *old = w->run->old;
    enter(w, block->index);
    w->run->effects.len = 0;
    w->run->pending = w->inherited[block->index];
    w->inherited[block->index] = {};
    if (block->index < old->n_blocks && old->blocks[block->index].block == block) {
        finish_old_block(w);
        w->next = old->blocks[block->index].first;
        w->end = old->blocks[block->index].end;
        run_deleted_insns(w);
    }
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn)
        if (NONDEBUG_INSN_P(insn))
            run_insn(w, insn);
    run_edges(w, block);
}

static void run_function(check_run *run)
{
    static_assert(ENTRY_BLOCK == 0, "the core starts at block 0");
    walk w = {run,
              0,
              0,
              ENTRY_BLOCK,
              cfun->calls_setjmp ? check_add_longjmp(run->core) : NO_ID,
              ARENA_ZERO(run->pool, check_pending_stores, last_basic_block_for_fn(cfun))};
    VEC_EACH (old, run->old->insns)
        if (old->loads_argument)
            check_add_home(run, SET_SRC(old->pattern));
    run_edges(&w, ENTRY_BLOCK_PTR_FOR_FN(cfun));
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        run_block(&w, block);
    finish_old_block(&w);
    FOR_ALL_BB_FN (block, cfun)
        if (w.inherited[block->index].len)
            check_fail(run, "a store is missing in block %d", block->index);
}

static void report(check_run *run, check_verdict verdict)
{
    check_subject subject = run->subjects.at[verdict.tag];
    char path[48] = "";
    if ((int)verdict.block < last_basic_block_for_fn(cfun))
        snprintf(path, sizeof path, ", coming through block %u", verdict.block);
    run->insn = subject.insn;
    check_fail(run, "at insn %d, %s does not hold %s%s", subject.insn ? INSN_UID(subject.insn) : 0,
               str_pattern_slim(subject.found),
               subject.wanted ? str_pattern_slim(subject.wanted) : "what it should", path);
}

static void report_shared_slot(check_run *run)
{
    uint32_t tag = check_find_shared_slot(run->core);
    if (tag == NO_ID)
        return;
    run->insn = run->subjects.at[tag].insn;
    check_fail(run,
               "insn %d spills to the slot of another value, though slots are not to be shared",
               INSN_UID(run->insn));
}

/* The distance from register TO up to register FROM.  */
static poly_int64 distance(int from, int to)
{
    poly_int64 offset;
    INITIAL_ELIMINATION_OFFSET(from, to, offset);
    return offset;
}

/* True if the function is right at VECTOR_LENGTH, and might not be at another.  */
static bool check_at_length(ra_check *old, int vector_length)
{
    check_run run = check_run();
    run.old = old;
    run.pool = &old->pool;
    run.core = check_new(run.pool, last_basic_block_for_fn(cfun));
    run.vector_length = vector_length;
    run.spill_low = check_evaluate(&run, frame_offset);
    run.spill_high = check_evaluate(&run, old->locals_start);
    run.stack_pointer = check_evaluate(&run, -distance(FRAME_POINTER_REGNUM, STACK_POINTER_REGNUM));
    run.frame_pointer =
        check_evaluate(&run, -distance(FRAME_POINTER_REGNUM, HARD_FRAME_POINTER_REGNUM));
    run.arguments = run.stack_pointer +
                    check_evaluate(&run, distance(ARG_POINTER_REGNUM, STACK_POINTER_REGNUM));
    if (run.spill_low < run.spill_high && run.spill_high > 0)
        check_fail(&run, "the spill area is not within the frame");
    if (!flag_ira_share_spill_slots)
        check_find_webs(&run);
    run_function(&run);
    check_verdict verdict = check_prove(run.core);
    if (!verdict.proved)
        report(&run, verdict);
    else if (!flag_ira_share_spill_slots)
        report_shared_slot(&run);
    return !run.failed && run.scalable;
}

/* By now the frame is laid out and new blocks are committed, but the CFG is not cleaned up.  */
static void compare_with(void *snapshot)
{
    ra_check *old = static_cast<ra_check *>(snapshot);
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONDEBUG_INSN_P(insn) && check_old_form(old, insn))
            check_old_form(old, insn)->survives = true;
    if (!seen_error() && check_rules(old) && check_at_length(old, SHORTEST_VECTOR))
        check_at_length(old, LONGEST_VECTOR);
    arena_release(&old->pool);
    delete old;
}

const pass_checker allocation_checker = {
    [](const pass_context *) -> void * { return check_take_snapshot(); }, compare_with};
