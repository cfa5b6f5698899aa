/* The pass `cse'.  It runs in the place of GCC's first such pass, and again once the instructions
   have been combined.  */
#include "gcc/gcc.h"

#include "gcc/cse/cse_session.h"
#include "gcc/flow.h"
#include "gcc/target/aliasing.h"

extern "C" {
#include "core/ssa/cse.h"
}

static bool may_conflict(const ex_function *fn, node_id store, node_id load)
{
    rtx *const *places = session_of(fn)->places.at;
    return objects_may_conflict(*places[store], true, *places[load], false);
}

static bool fold(const ex_function *fn, node_id node, ex_type type, const int64_t numbers[2],
                 int64_t *result)
{
    rtx x = *session_of(fn)->places.at[node], first = GEN_INT(numbers[0]), folded;
    machine_mode mode = machine_mode(type);
    rtx_code code = GET_CODE(x);
    if ((code == ASHIFT || code == LSHIFTRT || code == ASHIFTRT) &&
        uint64_t(numbers[1]) >= GET_MODE_UNIT_BITSIZE(mode))
        return false;
    if (COMPARISON_P(x))
        folded = simplify_const_relational_operation(code, mode, first, GEN_INT(numbers[1]));
    else if (SUBREG_P(x))
        folded = gen_int_mode(numbers[0], GET_MODE(x));
    else if (UNARY_P(x))
        folded = simplify_const_unary_operation(code, GET_MODE(x), first, mode);
    else if (BINARY_P(x))
        folded = simplify_const_binary_operation(code, mode, first, GEN_INT(numbers[1]));
    else
        return false;
    *result = folded && CONST_INT_P(folded) ? INTVAL(folded) : 0;
    return folded && CONST_INT_P(folded);
}

static unsigned cost(ex_type type, int64_t number)
{
    if (IN_RANGE(number, -0x10000, 0xffff))
        return 1;
    return MAX(set_src_cost(GEN_INT(number), machine_mode(type), true) / COSTS_N_INSNS(1), 1);
}

static const ex_host host = {rewrite_exprs,
                             insert_expr,
                             remove_assignment,
                             assemble_pieces,
                             drop_unused_locals,
                             may_conflict,
                             fold,
                             cost};

static void read_function(cse_session *s, const pass_context *context)
{
    *s = {};
    s->context = context;
    ex_function *fn = &s->fn;
    arena *pool = fn->pool = context->scratch;
    fn->host = &host;
    fn->graph = flow_read(pool, nullptr);
    fn->first_pseudo = FIRST_PSEUDO_REGISTER;
    fn->frame_pointers[0] = FRAME_POINTER_REGNUM;
    fn->frame_pointers[1] = ARG_POINTER_REGNUM;
    fn->address_type = DImode;
    fn->has_hidden_edges = cfun->calls_setjmp;
    add_variables(s);

    /* Enough that most functions never move these arrays.  */
    enum { NODES_PER_INSN = 6 };
    uint32_t count = 0;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        count += NONDEBUG_INSN_P(insn);
    VEC_RESERVE(pool, fn->insns, count + count / 16);
    VEC_RESERVE(pool, s->rtl, count + count / 16);
    VEC_RESERVE(pool, fn->nodes, NODES_PER_INSN * count);
    VEC_RESERVE(pool, s->places, NODES_PER_INSN * count);

    fn->blocks = ARENA_ZERO(pool, ex_block, fn->graph.n_blocks);
    fn->blocks[ENTRY_BLOCK].frequency = 1;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        insn_id first = fn->insns.len;
        rtx_insn *insn;
        FOR_BB_INSNS (block, insn)
            if (NONDEBUG_INSN_P(insn))
                add_exprs(s, insn, block->index);
        fn->blocks[block->index] = {first, fn->insns.len, flow_frequency(block->count)};
    }
}

/* The allocator makes a symbol's address again only if a note says what the instruction gives, and
   GCC's passes that move the instruction lose that note.  */
static void note_addresses(const cse_session *s)
{
    const ex_function *fn = &s->fn;
    rtx *paged = ARENA_ZERO(fn->pool, rtx, fn->vars.len);
    for (insn_id id = 0; id < fn->insns.len; id++) {
        if ((fn->insns.at[id].traits & (EX_ASSIGNS | EX_GONE)) != EX_ASSIGNS)
            continue;
        var_id var = ex_assigned(fn, id);
        ex_operation operation = ex_operation(ex_at(fn, ex_source(fn, id))->operation);
        rtx source = *s->places.at[ex_source(fn, id)];
        if (operation == EX_PAGE && ex_is_pseudo(fn, var) && fn->vars.at[var].n_writes == 1)
            paged[var] = XEXP(source, 0);
        else if (operation == EX_PAGE_SUM && REG_P(XEXP(source, 0)) &&
                 rtx_equal_p(paged[REGNO(XEXP(source, 0))], XEXP(source, 1)) &&
                 !find_reg_equal_equiv_note(s->rtl.at[id]))
            set_unique_reg_note(s->rtl.at[id], REG_EQUAL, copy_rtx(XEXP(source, 1)));
    }
}

static bool is_first_run(void)
{
    return current_ir_type() == IR_RTL_CFGLAYOUT;
}

/* At -O1 GCC has only its first pass.  The second run does the greater part of that one's work.  */
static void run(const pass_context *context)
{
    cse_work work = {};
    work.is_late = !is_first_run();
    cse_not_expected = work.is_late || !flag_rerun_cse_after_loop;
    bool is_global = work.is_late ? gcc_would_run("cprop") : flag_gcse;
    if (!gcc_would_run("cse1") && !(work.is_late && (is_global || gcc_would_run("cse2"))))
        return;
    work.reach = is_global               ? cse_work::CSE_FUNCTION
                 : flag_cse_follow_jumps ? cse_work::CSE_EXTENDED_BLOCK
                                         : cse_work::CSE_BLOCK;
    work.for_size = optimize_function_for_size_p(cfun);
    work.hoists = work.is_late && !work.for_size
                      ? gcc_would_run("rtl pre")
                      : is_global && !cfun->calls_setjmp && (work.is_late || !work.for_size);
    init_recog();
    cse_session s;
    read_function(&s, context);
    cse_run(&s.fn, &work);
    replace_lost_pseudos(&s);
    if (work.is_late)
        note_addresses(&s);
    else if (MAY_HAVE_DEBUG_BIND_INSNS)
        protect_distant_binds(&s);
}

/* Removes the edges that a decided branch no longer takes.  */
static void remove_decided_branches(void)
{
    bool changed = false;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        rtx_insn *jump = BB_END(block);
        if (!JUMP_P(jump) || (!simplejump_p(jump) && !noop_move_p(jump)))
            continue;
        if (simplejump_p(jump))
            update_cfg_for_uncondjump(jump);
        else
            delete_insn_and_edges(jump);
        changed = true;
    }
    if (changed)
        cleanup_cfg(CLEANUP_CFG_CHANGED);
}

static void finish(const pass_context *)
{
    if (!is_first_run())
        return;
    remove_decided_branches();
    refresh_base_addresses();
}

const pass_entry cse_entry = {run, nullptr, finish};
