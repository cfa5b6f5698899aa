/* The proof of `cse': the function is spelt before and after the pass, and
   core/check/same_values.h compares the two.  */
#include "gcc/gcc.h"

#include "gcc/check/spelling.h"
#include "gcc/flow.h"
#include "gcc/passes.h"
#include "gcc/target/aliasing.h"

extern "C" {
#include "core/check/same_values.h"
#include "core/support/bitset.h"
}

struct values_check {
    sv_problem problem; /* First, so that the questions below find the rest.  */
    arena pool;
    spelling old, now;
    poly_int64 locals_size;
    bitset_word *had_note; /* By UID.  */
};

static const values_check *check_of(const sv_problem *problem)
{
    return reinterpret_cast<const values_check *>(problem);
}

static bool may_conflict(const sv_problem *problem, uint32_t store, uint32_t load)
{
    const spelt_access *accesses = check_of(problem)->old.accesses.at;
    const spelt_access *loaded =
        load < problem->n_old_accesses
            ? &accesses[load]
            : &check_of(problem)->now.accesses.at[load - problem->n_old_accesses];
    return objects_may_conflict(accesses[store].mem, true, loaded->mem, false);
}

static bool may_trap(const sv_problem *problem, uint32_t insn)
{
    auto without_load = [](rtx x, const_rtx, void *) {
        return MEM_P(x) ? gen_raw_REG(GET_MODE(x), LAST_VIRTUAL_REGISTER + 1) : NULL_RTX;
    };
    rtx set = PATTERN(check_of(problem)->now.insns.at[insn]);
    return GET_CODE(set) != SET ||
           may_trap_p(simplify_replace_fn_rtx(SET_SRC(set), nullptr, without_load, nullptr));
}

static void *begin(const pass_context *)
{
    arena pool = {};
    values_check *c = ARENA_ZERO(&pool, values_check, 1);
    c->pool = pool;
    sv_problem *problem = &c->problem;
    problem->graph = flow_read(&c->pool, nullptr);
    problem->first_pseudo = FIRST_PSEUDO_REGISTER;
    problem->first_new_pseudo = max_reg_num();
    problem->frame_pointers[0] = FRAME_POINTER_REGNUM;
    problem->frame_pointers[1] = ARG_POINTER_REGNUM;
    problem->has_hidden_edges = cfun->calls_setjmp;
    problem->modes_may_change = flag_rounding_math;
    problem->is_little_endian = !BYTES_BIG_ENDIAN;
    problem->may_conflict = may_conflict;
    problem->may_trap = may_trap;
    c->locals_size = get_frame_size();
    c->old = spell_function(&c->pool);
    problem->old = c->old.code;
    problem->n_uids = get_max_uid();
    c->had_note = bitset_new(&c->pool, problem->n_uids);
    VEC_EACH (insn, c->old.insns)
        if (find_reg_note(*insn, REG_EQUAL, nullptr) || find_reg_note(*insn, REG_EQUIV, nullptr))
            bitset_add(c->had_note, INSN_UID(*insn));
    problem->n_old_accesses = c->old.accesses.len;
    return c;
}

/* Later passes believe notes.  A new one may only say that a page and a place within it make an
   address.  GCC's dataflow, which the pass does not read, must show that page.  */
static bool is_true_note(const rtx_insn *insn, const_rtx address)
{
    rtx sum = GET_CODE(PATTERN(insn)) == SET ? SET_SRC(PATTERN(insn)) : pc_rtx;
    if (GET_CODE(sum) != LO_SUM || !REG_P(XEXP(sum, 0)) || !rtx_equal_p(XEXP(sum, 1), address))
        return false;
    for (df_ref def = DF_REG_DEF_CHAIN(REGNO(XEXP(sum, 0))); def; def = DF_REF_NEXT_REG(def)) {
        rtx set = DF_REF_IS_ARTIFICIAL(def) ? pc_rtx : PATTERN(DF_REF_INSN(def));
        if (GET_CODE(set) != SET || GET_CODE(SET_SRC(set)) != HIGH ||
            !rtx_equal_p(XEXP(SET_SRC(set), 0), address))
            return false;
    }
    return true;
}

static void compare(values_check *c)
{
    if (!has_flow_graph(&c->problem.graph, &c->pool))
        return report_verify_failure(nullptr, "the flow graph has changed");
    c->now = spell_function(&c->pool);
    VEC_EACH (token, c->now.code.tokens)
        if ((token->action == EQ_READ || token->action == EQ_WRITE) &&
            token->reg == FRAME_POINTER_REGNUM && maybe_ne(c->locals_size, get_frame_size()))
            return report_verify_failure(nullptr, "the locals are gone, but are still named");
    VEC_EACH (insn, c->now.insns) {
        rtx note = find_reg_note(*insn, REG_EQUAL, nullptr);
        unsigned uid = INSN_UID(*insn);
        if (note && (uid >= c->problem.n_uids || !bitset_has(c->had_note, uid)) &&
            !is_true_note(*insn, XEXP(note, 0)))
            return report_verify_failure(*insn, "a new note may be false");
    }
    c->problem.now = c->now.code;
    c->problem.n_uids = get_max_uid();
    c->problem.n_regs = max_reg_num();
    report_verdict(sv_prove(&c->problem, &c->pool), &c->old, &c->now);
}

static void end(void *copy)
{
    values_check *c = static_cast<values_check *>(copy);
    compare(c);
    arena pool = c->pool;
    arena_release(&pool);
}

const pass_checker values_checker = {begin, end};
