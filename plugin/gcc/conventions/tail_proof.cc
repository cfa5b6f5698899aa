/* The two rules of `verify' for a marked call.  They hold whichever passes are ours.

   1. The code that the jump drops has no effect: on no path from the call is there a side effect,
      or a store to anything but the frame and the result.  A profile's counters are exempt, since
      they have been updated before the call.
   2. The call is a jump that nothing follows, both when it has been expanded and when it is about to
      be written.  */
#include "gcc/gcc.h"

#include "gcc/options.h"
#include "gcc/conventions/tail_calls.h"

#include "ssa.h"

static bool verifying(void)
{
    return (options.verify || flag_checking) && !seen_error();
}

static void report(location_t where, const char *fault)
{
    error_at(where, "rtlbe: a tail call fails verification in %qs: %s",
             function_symbol(current_function_decl), fault);
}

static bool is_in_frame_or_result(tree object)
{
    tree base = get_base_address(object);
    if (DECL_P(base))
        return !is_global_var(base);
    tree pointer = TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : base;
    return TREE_CODE(pointer) == SSA_NAME &&
           SSA_NAME_VAR(pointer) == DECL_RESULT(current_function_decl);
}

static bool has_effect(gimple *statement)
{
    if (gimple_clobber_p(statement) || updates_profile(statement) ||
        gimple_call_builtin_p(statement, BUILT_IN_UNREACHABLE))
        return false;
    return gimple_has_side_effects(statement) ||
           (gimple_store_p(statement) && !is_in_frame_or_result(gimple_get_lhs(statement)));
}

void prove_nothing_follows(const gcall *call)
{
    if (!verifying())
        return;
    auto_vec<gimple_stmt_iterator> pending;
    hash_set<basic_block> reached;
    pending.safe_push(gsi_for_stmt(const_cast<gcall *>(call)));
    gsi_next(&pending.last());
    while (!pending.is_empty()) {
        gimple_stmt_iterator at = pending.pop();
        for (; !gsi_end_p(at); gsi_next(&at))
            if (has_effect(gsi_stmt(at)))
                return report(gimple_location(call), "it drops code that has an effect");
        for (edge e : gsi_bb(at)->succs)
            if (e->dest->index != EXIT_BLOCK && !reached.add(e->dest))
                pending.safe_push(gsi_start_bb(e->dest));
    }
}

/* The memory that a call instruction names has the type of the call.  */
static bool is_marked_insn(const rtx_insn *insn)
{
    tree callee = CALL_P(insn) ? MEM_EXPR(XEXP(get_call_rtx_from(insn), 0)) : NULL_TREE;
    return callee && lookup_attribute(MUSTTAIL_ATTRIBUTE, TYPE_ATTRIBUTES(TREE_TYPE(callee)));
}

static void prove_jumps(void)
{
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
        if (!is_marked_insn(insn))
            continue;
        rtx_insn *next = next_nonnote_nondebug_insn(insn);
        if (!SIBLING_CALL_P(insn))
            report(INSN_LOCATION(insn), "it is a call that returns");
        else if (next && !BARRIER_P(next) && !LABEL_P(next))
            report(INSN_LOCATION(insn), "an instruction follows the jump");
    }
}

/* A gate is asked even for a pass that one of ours replaces.  */
static void at_gate(void *, void *)
{
    if (current_pass->type == RTL_PASS && verifying() &&
        (!strcmp(current_pass->name, "vregs") || !strcmp(current_pass->name, "final")))
        prove_jumps();
}

void tail_proof_install(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, at_gate, nullptr);
}
