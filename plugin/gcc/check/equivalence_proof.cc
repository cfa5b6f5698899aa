/* The proof of `postreload' and of `sched': the function is spelt before and after the pass, and
   core/check/equivalence.h compares the two.  */
#include "gcc/gcc.h"

#include "gcc/check/spelling.h"
#include "gcc/flow.h"
#include "gcc/passes.h"
#include "gcc/target/aliasing.h"

extern "C" {
#include "core/support/bitset.h"
}

struct equivalence_check {
    eq_problem problem; /* First, so that the questions below find the rest.  */
    arena pool;
    spelling old, now;
    /* The bytes above the stack pointer that the new code may read.  Worked out when first
       asked.  */
    bitset_word *readable;
};

enum { FRAME_BYTES_FOLLOWED = 1 << 16 };

static equivalence_check *check_of(const eq_problem *problem)
{
    return reinterpret_cast<equivalence_check *>(const_cast<eq_problem *>(problem));
}

static bool may_conflict(const eq_problem *problem, uint32_t earlier, uint32_t later)
{
    const spelt_access *accesses = check_of(problem)->old.accesses.at;
    return objects_may_conflict(accesses[earlier].mem, accesses[earlier].stores,
                                accesses[later].mem, accesses[later].stores);
}

/* True for the instructions that make and unmake the frame.  */
static bool handles_frame(rtx_insn *insn)
{
    rtx pattern = PATTERN(insn);
    return RTX_FRAME_RELATED_P(insn) || set_of(stack_pointer_rtx, insn) ||
           set_of(hard_frame_pointer_rtx, insn) ||
           (GET_CODE(pattern) == SET && GET_CODE(SET_SRC(pattern)) == UNSPEC &&
            XINT(SET_SRC(pattern), 1) == UNSPEC_PRLG_STK);
}

/* Marks what INSN loads through BASE, which lies ORIGIN bytes above the stack pointer.  False if it
   names BASE in any other way.  */
static bool mark_loads(rtx_insn *insn, rtx base, int64_t origin, bitset_word *readable)
{
    bool is_only_base = true;
    const_rtx stored = nullptr;
    subrtx_iterator::array_type stack;
    FOR_EACH_SUBRTX (iter, stack, PATTERN(insn), NONCONST) {
        const_rtx x = *iter;
        poly_int64 offset;
        int64_t start, size;
        stored = GET_CODE(x) == SET ? SET_DEST(x) : stored;
        if (MEM_P(x) && rtx_equal_p(strip_offset(XEXP(x, 0), &offset), base) &&
            (offset + origin).is_constant(&start) &&
            GET_MODE_SIZE(GET_MODE(x)).is_constant(&size) && size) {
            for (int64_t byte = MAX(start, 0);
                 x != stored && byte < MIN(start + size, +FRAME_BYTES_FOLLOWED); byte++)
                bitset_add(readable, byte);
            iter.skip_subrtxes();
        } else if (REG_P(x) && reg_overlap_mentioned_p(base, x))
            is_only_base = false;
    }
    return is_only_base;
}

/* If MAKER puts an address of the frame in a register, marks what is loaded through that on any
   path.  False if it does not, or if the address may be more than a base.  */
static bool mark_loads_through_result(rtx_insn *maker, bitset_word *readable)
{
    rtx set = PATTERN(maker);
    poly_int64 offset;
    int64_t origin;
    if (GET_CODE(set) != SET || !REG_P(SET_DEST(set)) ||
        strip_offset(SET_SRC(set), &offset) != stack_pointer_rtx || !offset.is_constant(&origin))
        return false;
    rtx base = SET_DEST(set);
    auto_bitmap entered;
    auto_vec<basic_block> pending;
    basic_block block = BLOCK_FOR_INSN(maker);
    for (rtx_insn *insn = NEXT_INSN(maker);; block = pending.pop(), insn = BB_HEAD(block)) {
        bool holds = true;
        for (; holds && insn && insn != NEXT_INSN(BB_END(block)); insn = NEXT_INSN(insn)) {
            if (!NONDEBUG_INSN_P(insn))
                continue;
            if ((CALL_P(insn) && find_reg_fusage(insn, USE, base)) ||
                (reg_referenced_p(base, PATTERN(insn)) &&
                 !mark_loads(insn, base, origin, readable)))
                return false;
            holds = !reg_set_p(base, insn);
        }
        if (block == EXIT_BLOCK_PTR_FOR_FN(cfun) && bitmap_bit_p(df->exit_block_uses, REGNO(base)))
            return false;
        for (unsigned i = 0; holds && i < EDGE_COUNT(block->succs); i++)
            if (bitmap_set_bit(entered, EDGE_SUCC(block, i)->dest->index))
                pending.safe_push(EDGE_SUCC(block, i)->dest);
        if (pending.is_empty())
            return true;
    }
}

/* Marks what INSN loads from the frame.  False if it may let anything else reach the frame.  */
static bool mark_frame_loads(rtx_insn *insn, bitset_word *readable)
{
    if (extract_asm_operands(PATTERN(insn)) || GET_CODE(PATTERN(insn)) == ASM_INPUT)
        return false;
    bool is_only_base = mark_loads(insn, stack_pointer_rtx, 0, readable);
    return handles_frame(insn) || (!reg_mentioned_p(hard_frame_pointer_rtx, PATTERN(insn)) &&
                                   (is_only_base || mark_loads_through_result(insn, readable)));
}

static bool is_never_read(const eq_problem *problem, uint32_t store, int64_t offset)
{
    equivalence_check *c = check_of(problem);
    if (!c->readable) {
        c->readable = bitset_new(&c->pool, FRAME_BYTES_FOLLOWED);
        bool is_closed = !frame_pointer_needed;
        VEC_EACH (insn, c->now.insns)
            is_closed = is_closed && mark_frame_loads(*insn, c->readable);
        if (!is_closed)
            memset(c->readable, 0xff, FRAME_BYTES_FOLLOWED / 8);
    }
    rtx mem = c->old.accesses.at[store].mem;
    tree object = MEM_EXPR(mem) ? get_base_address(MEM_EXPR(mem)) : NULL_TREE;
    int64_t size;
    if (!object || !VAR_P(object) || is_global_var(object) ||
        !GET_MODE_SIZE(GET_MODE(mem)).is_constant(&size) || !size ||
        maybe_lt(offset, crtl->outgoing_args_size) || offset + size > FRAME_BYTES_FOLLOWED ||
        maybe_gt(offset + size, cfun->machine->frame.frame_size))
        return false;
    for (int64_t byte = offset; byte < offset + size; byte++)
        if (bitset_has(c->readable, byte))
            return false;
    return true;
}

static void *begin(const pass_context *)
{
    arena pool = {};
    equivalence_check *c = ARENA_ZERO(&pool, equivalence_check, 1);
    c->pool = pool;
    eq_problem *problem = &c->problem;
    edge *edges;
    problem->graph = flow_read(&c->pool, &edges);
    problem->exit = EXIT_BLOCK;
    HARD_REG_SET reserved = fixed_reg_set | global_reg_set, at_exit;
    CLEAR_HARD_REG_BIT(reserved, CC_REGNUM);
    problem->reserved = spelt_registers(reserved);
    REG_SET_TO_HARD_REG_SET(at_exit, df->exit_block_uses);
    problem->seen_at_exit = spelt_registers(at_exit);
    eq_regs *lost = ARENA_ZERO(&c->pool, eq_regs, problem->graph.n_edges);
    for (edge_id e = 0; e < problem->graph.n_edges; e++)
        if (edges[e]->flags & EDGE_EH)
            lost[e] = spelt_registers(eh_edge_abi.full_reg_clobbers() & ~reserved);
    problem->lost_on_edge = lost;
    problem->may_conflict = may_conflict;
    problem->is_never_read = is_never_read;
    c->old = spell_function(&c->pool);
    return c;
}

/* The architecture leaves it open what such an instruction does.  */
static bool names_its_written_back_base(const rtx_insn *insn)
{
    const_rtx base = nullptr;
    bool is_named = false;
    subrtx_iterator::array_type stack;
    for (int round = 0; round < 2 && (!round || base); round++)
        FOR_EACH_SUBRTX (iter, stack, PATTERN(insn), NONCONST)
            if (GET_RTX_CLASS(GET_CODE(*iter)) == RTX_AUTOINC) {
                base = XEXP(*iter, 0);
                iter.skip_subrtxes();
            } else
                is_named |= round && REG_P(*iter) && reg_overlap_mentioned_p(base, *iter);
    return is_named && !extract_asm_operands(PATTERN(insn));
}

static void compare(equivalence_check *c)
{
    if (!has_flow_graph(&c->problem.graph, &c->pool))
        return report_verify_failure(nullptr, "the flow graph has changed");
    c->now = spell_function(&c->pool);
    VEC_EACH (insn, c->now.insns)
        if (names_its_written_back_base(*insn))
            return report_verify_failure(*insn,
                                         "a base that is written back is another operand too");
    c->problem.old = c->old.code;
    c->problem.now = c->now.code;
    c->problem.n_uids = get_max_uid();
    report_verdict(eq_prove(&c->problem, &c->pool), &c->old, &c->now);
}

static void end(void *copy)
{
    equivalence_check *c = static_cast<equivalence_check *>(copy);
    compare(c);
    arena pool = c->pool;
    arena_release(&pool);
}

const pass_checker equivalence_checker = {begin, end};
