/* The `vartrack' pass.  It turns debug binds, which say what value each variable has, into notes that
   say where a debugger finds that value.

       debug n => x0                     n is in x0
       mov x19, x0              =>       mov x19, x0
       bl f                              bl f
                                         n is in x19, from within the call on  */
#include "gcc/gcc.h"
#include "print-rtl.h"

#include "gcc/check/location_proof.h"
#include "gcc/vartrack/vartrack.h"

static void dump_summary(FILE *dump, const vt_history *history, const vt_ranges *ranges)
{
    fprintf(dump, "%u steps, %u variables and %u slots gave %u values and %u notes.\n",
            history->fn->steps.len, history->fn->variables.len, history->slots.len,
            history->values.all.len, ranges->notes.len);
}

static void track(const pass_context *context)
{
    /* GCC sets this where the binds are made only to be dropped here.  */
    if (flag_var_tracking_assignments < 0 || DECL_IGNORED_P(current_function_decl))
        return;
    if (!MAY_HAVE_DEBUG_BIND_INSNS)
        bind_named_registers();
    tracking t = {{},
                  {},
                  {},
                  {},
                  hash_map<tree, uint32_t>(get_max_uid() / 16 + 13),
                  hash_map<const void *, rtx>(13)};
    t.fn.pool = context->scratch;
    number_scopes(&t);
    read_steps(&t);
    settle_scopes(&t);

    vt_history history;
    vt_follow(&history, &t.fn);
    if (history.spent_budget)
        note_retreat(RETREAT_BUDGET_SPENT);
    uint32_t n_values = history.values.all.len;
    vt_ranges ranges = vt_find_ranges(&history);
    write_notes(&t, &history, &ranges);
    if (context->dump)
        dump_summary(context->dump, &history, &ranges);
    if (context->verify) {
        tree *decls = ARENA_RAW(context->scratch, tree, t.variables.len);
        std::transform(t.variables.at, t.variables.at + t.variables.len, decls,
                       [](const tracked_variable &variable) { return variable.decl; });
        prove_locations({&history, n_values, decls, t.step_insns.at});
    }
}

/* No later pass expects a debug instruction.  GCC makes notes of those that mark statements and
   deleted labels.  */
static void drop_debug_insns(const pass_context *)
{
    if (!MAY_HAVE_DEBUG_BIND_INSNS)
        for (rtx_insn *insn = get_insns(), *next; insn; insn = next) {
            next = NEXT_INSN(insn);
            if (DEBUG_BIND_INSN_P(insn))
                delete_insn(insn);
        }
    delete_vta_debug_insns(false);
}

const pass_entry vartrack_entry = {track, nullptr, drop_debug_insns};
