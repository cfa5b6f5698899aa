/* Keeps apart calls that differ only in their convention.

       if (fast) ((none *)f) (x); else ((standard *)f) (x);

   GCC's tail merging compares a call's target and arguments but not its type, and would make one
   call of these.  It is switched off for a function that may have such a pair.

   It does not compare the mark of a guaranteed tail call either.  */
#include "gcc/gcc.h"

#include "gcc/conventions/attributes.h"
#include "gcc/conventions/tail_calls.h"

static bool has_doubtful_calls(void)
{
    if (has_marked_calls(current_function_decl))
        return true;
    const_tree last_indirect = NULL_TREE;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        for (gimple_stmt_iterator i = gsi_start_bb(block); !gsi_end_p(i); gsi_next(&i)) {
            const gcall *call = dyn_cast<gcall *>(gsi_stmt(i));
            const_tree type = call ? gimple_call_fntype(call) : NULL_TREE;
            if (!type)
                continue;
            const_tree callee = gimple_call_fndecl(call);
            const_tree other = callee ? TREE_TYPE(callee) : last_indirect;
            if (other && convention_of_type(other) != convention_of_type(type))
                return true;
            last_indirect = callee ? last_indirect : type;
        }
    return false;
}

/* Tail merging is the last part of the pass "pre".  */
static void before_pass(void *pass, void *)
{
    static bool suspended;
    if (suspended)
        flag_tree_tail_merge = true;
    suspended =
        ((opt_pass *)pass)->tv_id == TV_TREE_PRE && flag_tree_tail_merge && has_doubtful_calls();
    if (suspended)
        flag_tree_tail_merge = false;
}

void merging_install(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, before_pass, nullptr);
}
