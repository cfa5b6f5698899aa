/* The proof of `bbro': the insn chain is read before and after the pass, with no regard to the flow
   graph, and core/check/paths.h compares the two.  */
#include "gcc/gcc.h"

#include "gcc/passes.h"

extern "C" {
#include "core/check/paths.h"
}

/* What a step does, with no labels in it.  */
struct step_text {
    rtx_insn *insn;
    rtx pattern, inverse;
};

struct chain_reading {
    VEC(step_text) texts; /* By step.  */
    uint32_t *step_at;    /* By UID: the step at or after that element, or NO_ID.  */
    int n_uids;
};

struct layout_check {
    path_problem problem; /* First, so that the comparison finds the rest.  */
    arena pool;
    chain_reading old, now;
    VEC(rtx_insn *) roots;
};

/* Step 0 stands for a place that control must not reach, and step 1 for the end of the chain.  */
enum { NOWHERE, CHAIN_END };

/* A copy of X without scratches, which equal nothing.  Its labels are moved to LABELS, unless that
   is null.  */
static rtx comparable(rtx x, vec<rtx_insn *> *labels)
{
    x = copy_rtx(x);
    subrtx_ptr_iterator::array_type stack;
    FOR_EACH_SUBRTX_PTR (iter, stack, &x, ALL) {
        rtx *place = *iter;
        if (GET_CODE(*place) == CONST)
            iter.skip_subrtxes();
        else if (labels && LABEL_REF_P(*place) && !LABEL_REF_NONLOCAL_P(*place))
            labels->safe_push(label_ref_label(std::exchange(*place, ret_rtx)));
        else if (GET_CODE(*place) == SCRATCH)
            *place = ret_rtx;
    }
    return x;
}

static bool is_step(const rtx_insn *insn)
{
    return JUMP_TABLE_DATA_P(insn) || (NONDEBUG_INSN_P(insn) && GET_CODE(PATTERN(insn)) != USE &&
                                       GET_CODE(PATTERN(insn)) != CLOBBER);
}

static uint32_t step_at(const chain_reading *r, const rtx_insn *element)
{
    return element ? r->step_at[INSN_UID(element)] : +CHAIN_END;
}

static rtx inverted(rtx pattern, rtx_insn *jump)
{
    rtx inverse = copy_rtx(pattern);
    rtx set = GET_CODE(inverse) == PARALLEL ? XVECEXP(inverse, 0, 0) : inverse;
    rtx &condition = XEXP(SET_SRC(set), 0);
    machine_mode mode = GET_MODE(XEXP(condition, 0));
    rtx_code code = mode == CCFPmode || mode == CCFPEmode
                        ? reverse_condition_maybe_unordered(GET_CODE(condition))
                        : reversed_comparison_code(condition, jump);
    if (code == UNKNOWN)
        return nullptr;
    PUT_CODE(condition, code);
    return inverse;
}

static void read_step(layout_check *c, chain_reading *r, path_layout *layout, rtx_insn *insn)
{
    uint32_t index = step_at(r, insn);
    auto_vec<rtx_insn *, 4> ways;
    step_text *text = &r->texts.at[index];
    bool leads_away = JUMP_P(insn) || JUMP_TABLE_DATA_P(insn);
    *text = {insn, comparable(PATTERN(insn), leads_away ? &ways : nullptr), nullptr};
    path_step step = {path_step::PATH_ACTS, layout->ways.len, 0};
    rtx_insn *table_label;
    if (simplejump_p(insn))
        step.kind = path_step::PATH_JUMPS;
    else if (any_condjump_p(insn) && ways.length() == 1 &&
             XEXP(SET_SRC(pc_set(insn)), 2) == pc_rtx) {
        step.kind = path_step::PATH_BRANCHES;
        text->inverse = inverted(text->pattern, insn);
    } else if (tablejump_p(insn, &table_label, nullptr))
        ways.safe_push(table_label);
    else if (eh_landing_pad pad = INSN_P(insn) ? get_eh_landing_pad_from_rtx(insn) : nullptr)
        ways.safe_push(pad->landing_pad);
    if (step.kind != path_step::PATH_JUMPS && INSN_P(insn))
        ways.safe_push(NEXT_INSN(insn));
    for (const rtx_insn *way : ways)
        VEC_PUSH(&c->pool, layout->ways, step_at(r, way));
    step.n_ways = ways.length();
    layout->steps.at[index] = step;
}

static void read_chain(layout_check *c, chain_reading *r, path_layout *layout)
{
    r->n_uids = get_max_uid();
    r->step_at = ARENA_ZERO(&c->pool, uint32_t, r->n_uids);
    uint32_t count = CHAIN_END + 1, next = CHAIN_END;
    for (const rtx_insn *insn = get_last_insn(); insn; insn = PREV_INSN(insn)) {
        next = BARRIER_P(insn) ? +NOWHERE : is_step(insn) ? count++ : next;
        r->step_at[INSN_UID(insn)] = next;
    }
    r->texts.at = ARENA_ZERO(&c->pool, step_text, count);
    layout->steps.at = ARENA_ZERO(&c->pool, path_step, count);
    r->texts.len = layout->steps.len = count;
    layout->steps.at[NOWHERE].kind = path_step::PATH_UNDEFINED;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (is_step(insn))
            read_step(c, r, layout, insn);
    VEC_PUSH(&c->pool, layout->roots, step_at(r, get_insns()));
}

static path_likeness compare_steps(const path_problem *problem, uint32_t old, uint32_t now)
{
    const layout_check *c = reinterpret_cast<const layout_check *>(problem);
    const step_text &a = c->old.texts.at[old], &b = c->now.texts.at[now];
    if (!a.insn || !b.insn)
        return a.insn == b.insn ? PATH_SAME : PATH_DIFFERENT;
    if (JUMP_TABLE_DATA_P(a.insn))
        return a.insn == b.insn ? PATH_SAME : PATH_DIFFERENT;
    if (GET_CODE(a.insn) != GET_CODE(b.insn) ||
        RTX_FRAME_RELATED_P(a.insn) != RTX_FRAME_RELATED_P(b.insn))
        return PATH_DIFFERENT;
    if (rtx_equal_p(a.pattern, b.pattern))
        return PATH_SAME;
    return a.inverse && rtx_equal_p(a.inverse, b.pattern) ? PATH_INVERTED : PATH_DIFFERENT;
}

static void *begin(const pass_context *)
{
    arena pool = {};
    layout_check *c = ARENA_ZERO(&pool, layout_check, 1);
    c->pool = pool;
    c->problem.compare = compare_steps;
    read_chain(c, &c->old, &c->problem.old);
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (LABEL_P(insn) && LABEL_PRESERVE_P(insn))
            VEC_PUSH(&c->pool, c->roots, insn);
    return c;
}

static unsigned count_changes_of_partition(void)
{
    unsigned count = 0;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        count += block->prev_bb->index != ENTRY_BLOCK &&
                 BB_PARTITION(block) != BB_PARTITION(block->prev_bb);
    return count;
}

static void compare(layout_check *c)
{
    if (crtl->has_bb_partition && count_changes_of_partition() > 1)
        return report_verify_failure(nullptr, "hot and cold blocks are mixed");
    path_problem *problem = &c->problem;
    read_chain(c, &c->now, &problem->now);
    VEC_EACH (label, c->roots)
        if (LABEL_P(*label) && !(*label)->deleted()) {
            VEC_PUSH(&c->pool, problem->old.roots, step_at(&c->old, *label));
            VEC_PUSH(&c->pool, problem->now.roots, step_at(&c->now, *label));
        }
    for (uint32_t i = 0; i < c->old.texts.len; i++) {
        rtx_insn *insn = c->old.texts.at[i].insn;
        if (problem->old.steps.at[i].kind == path_step::PATH_BRANCHES &&
            c->now.texts.at[step_at(&c->now, insn)].insn != insn)
            problem->old.steps.at[i].kind = path_step::PATH_IS_GONE;
    }
    if (uint32_t step = path_find_difference(problem, &c->pool); step != NO_ID)
        report_verify_failure(c->now.texts.at[step].insn, "a path runs other instructions");
}

static void end(void *copy)
{
    layout_check *c = static_cast<layout_check *>(copy);
    compare(c);
    arena pool = c->pool;
    arena_release(&pool);
}

const pass_checker layout_checker = {begin, end};
