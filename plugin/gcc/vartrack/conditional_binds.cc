/* GCC's if-conversion and its clean-up of the flow graph take no care of the binds in an arm of a
   branch.  They drop them with the arm, and the variable keeps its old value.  Or they move them above
   the branch, and it gets the new one on both paths.

       if (c) goto L             So the variable is reset where the paths meet, unless it is bound
       debug x => 5              there anyway, and a bind that has left its arm becomes a reset.
     L:
       debug x => unknown  */
#include "gcc/gcc.h"
#include "cfgloop.h"

#include "gcc/runner.h"
#include "gcc/editing.h"
#include "gcc/vartrack/vartrack.h"

/* No pass removes or converts a longer arm.  */
enum { LONGEST_ARM = 8 };

static bool is_short_arm(basic_block block)
{
    if (!single_pred_p(block) || single_succ_p(single_pred(block)))
        return false;
    unsigned length = 0;
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn)
        if (CALL_P(insn) || (length += NONJUMP_INSN_P(insn)) > LONGEST_ARM)
            return false;
    return true;
}

static bool binds_variable(const rtx_insn *insn)
{
    return DEBUG_BIND_INSN_P(insn) && TREE_CODE(INSN_VAR_LOCATION_DECL(insn)) != DEBUG_EXPR_DECL &&
           is_worth_tracking(INSN_VAR_LOCATION_DECL(insn));
}

/* SETTLED_IN has, for each variable, the last join that was found to bind it at once.  */
static void reset_at_join(basic_block join, hash_map<tree, basic_block> *settled_in)
{
    bool has_looked = false;
    rtx_insn *insn;
    for (edge in : join->preds) {
        if (!single_succ_p(in->src) || !is_short_arm(in->src))
            continue;
        for (insn = bb_note(join); !has_looked && insn && !NONDEBUG_INSN_P(insn);
             insn = insn == BB_END(join) ? nullptr : NEXT_INSN(insn))
            if (binds_variable(insn))
                settled_in->put(INSN_VAR_LOCATION_DECL(insn), join);
        has_looked = true;
        FOR_BB_INSNS (in->src, insn) {
            tree decl = binds_variable(insn) ? INSN_VAR_LOCATION_DECL(insn) : NULL_TREE;
            if (decl && std::exchange(settled_in->get_or_insert(decl), join) != join)
                emit_debug_insn_after(variable_binding(decl, gen_rtx_UNKNOWN_VAR_LOC()),
                                      bb_note(join));
        }
    }
}

void reset_conditional_binds(void)
{
    hash_map<tree, basic_block> settled_in;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        if (!single_pred_p(block) && !(block->loop_father && block->loop_father->header == block))
            reset_at_join(block, &settled_in);
}

/* By UID, for each bind in an arm: the UID of the jump that leads there.  Empty between runs.  */
static vec<int> guards;

static void note_guards(void)
{
    guards.safe_grow_cleared(get_max_uid());
    basic_block block;
    rtx_insn *insn;
    FOR_EACH_BB_FN (block, cfun)
        if (single_pred_p(block) && !single_succ_p(single_pred(block)))
            FOR_BB_INSNS (block, insn)
                if (DEBUG_BIND_INSN_P(insn))
                    guards[INSN_UID(insn)] = INSN_UID(BB_END(single_pred(block)));
}

static void reset_moved_binds(void)
{
    basic_block block;
    rtx_insn *insn;
    FOR_EACH_BB_FN (block, cfun)
        FOR_BB_INSNS (block, insn)
            if (unsigned(INSN_UID(insn)) < guards.length() &&
                guards[INSN_UID(insn)] == INSN_UID(BB_END(block)) && binds_variable(insn)) {
                INSN_VAR_LOCATION_LOC(insn) = gen_rtx_UNKNOWN_VAR_LOC();
                df_insn_rescan(insn);
            }
    guards.truncate(0);
}

void watch_if_conversion(bool will_run)
{
    if (!guards.is_empty())
        reset_moved_binds();
    const char *name = current_pass->name;
    if (will_run && startswith(name, "ce") && ISDIGIT(name[2]) && has_debug_binds() &&
        runner_wants(PASS_VARTRACK) && !cfun->pass_startwith)
        note_guards();
}
