/* Keeps a marked call a tail call among passes that have not heard of the mark.

   Inlining stays free.  A call that is inlined needs no jump, and the marks in its body hold only if
   that call was marked too.  The other passes that could do harm are kept away from the few
   functions where they could.  */
#include "gcc/gcc.h"
#include "cgraph.h"
#include "ipa-utils.h"

#include "gcc/conventions/tail_calls.h"

#include "tree-cfg.h"

/* A clone may have fewer stack arguments.  A part that is split off, which `noclone' prevents too, is
   reached by a call without a mark.  A merged function may get the body of one without marks.  */
void note_marked_calls(tree function)
{
    tree *attributes = &DECL_ATTRIBUTES(function);
    for (const char *name : {MUSTTAIL_ATTRIBUTE, "noclone", "no_icf"})
        if (!lookup_attribute(name, *attributes))
            *attributes = tree_cons(get_identifier(name), NULL_TREE, *attributes);
}

/* The inliner gives each call that it copies a copy of its edge.  The body's node then has one
   caller: the call that is being replaced, whose own mark has been decided already.  */
static void inherit_mark(cgraph_edge *original, cgraph_edge *copy, void *)
{
    gcall *call = copy->call_stmt;
    if (!call || call == original->call_stmt || !original->caller->inlined_to || !is_marked(call))
        return;
    const cgraph_edge *replaced = original->caller->callers;
    if (replaced && !is_marked(replaced->call_stmt))
        gimple_call_set_must_tail(call, false);
}

/* True if EDGE is the one call of a function that the compiler made to stand for its callee: a
   thunk, or the plain function behind a lambda.  */
static bool only_forwards(const cgraph_edge *edge)
{
    gcall *call = edge->call_stmt;
    return call && gimple_call_from_thunk_p(call) &&
           (gimple_call_tail_p(call) || DECL_LAMBDA_FUNCTION_P(edge->callee->decl));
}

/* A chain of tail calls passes through such functions, so they must not keep a frame either.  */
static void mark_forwarders(void *, void *)
{
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node)
    for (cgraph_edge *edge = node->callees; edge && !in_lto_p; edge = edge->next_callee)
        if (only_forwards(edge) && has_marked_calls(edge->callee->ultimate_alias_target()->decl)) {
            push_cfun(DECL_STRUCT_FUNCTION(node->decl));
            if (tail_call_plan plan; plan_tail_call(edge->call_stmt, &plan)) {
                gimple_call_set_must_tail(edge->call_stmt, true);
                notice_special_calls(edge->call_stmt);
                note_marked_calls(node->decl);
            }
            pop_cfun();
        }
}

/* Taking a parameter apart may give a callee more stack arguments.  A link with -flto decides that
   without the statements, so there any call may be the marked one.  */
static void keep_callees_signatures(void)
{
    cgraph_node *node;
    FOR_EACH_DEFINED_FUNCTION(node)
    if (has_marked_calls(node->decl))
        for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee)
            if (!edge->call_stmt || is_marked(edge->call_stmt))
                edge->callee->function_symbol()->can_change_signature = false;
}

/* The hook cannot be added earlier, since a precompiled header replaces the symbol table.  */
static void before_pass(void *data, void *)
{
    static bool watches_inliner;
    if (!std::exchange(watches_inliner, true))
        symtab->add_edge_duplication_hook(inherit_mark, nullptr);
    const opt_pass *pass = static_cast<opt_pass *>(data);
    if (pass->type == IPA_PASS && !strcmp(pass->name, "sra"))
        keep_callees_signatures();
}

/* Turning `return n * self (n - 1)' into a loop adds a multiplication to every other return.  */
static bool forbids_accumulators(const gcall *call)
{
    tree callee = gimple_call_fndecl(call);
    return !is_marked(call) && gimple_call_lhs(call) && callee &&
           recursive_call_p(current_function_decl, callee);
}

/* A call without side effects may be moved up, and a store may be moved down past it.  */
static bool forbids_motion(const gcall *call)
{
    return is_marked(call) && gimple_call_flags(call) & (ECF_CONST | ECF_PURE | ECF_NOVOPS);
}

static const struct {
    const char *pass;
    bool (*is_forbidden_by)(const gcall *call);
} HAZARDS[] = {
    {"tailr", forbids_accumulators}, {"tailc", forbids_accumulators}, {"pre", forbids_motion},
    {"sink", forbids_motion},        {"cselim", forbids_motion},
};

/* Where GCC has the attribute, its own passes for tail calls would judge the marked ones, and refuse
   some that we can make.  So the marks are hidden while those passes run.  */
static hash_set<gcall *> *hidden;

static void hide_marks(void)
{
    hidden = new hash_set<gcall *>;
    for_each_call([](gcall *call) {
        if (is_marked(call))
            hidden->add(call);
        gimple_call_set_must_tail(call, false);
    });
}

/* A hidden call may have become a loop, and been freed.  */
static void show_marks(void)
{
    if (!hidden)
        return;
    for_each_call([](gcall *call) { gimple_call_set_must_tail(call, hidden->contains(call)); });
    delete std::exchange(hidden, nullptr);
}

static void override_gate(void *gate_status, void *)
{
    bool *open = static_cast<bool *>(gate_status);
    show_marks();
    if (current_pass->type != GIMPLE_PASS || !*open || !has_marked_calls(current_function_decl))
        return;
    for (const auto &hazard : HAZARDS)
        if (!strcmp(current_pass->name, hazard.pass))
            for_each_call([&](const gcall *call) { *open &= !hazard.is_forbidden_by(call); });
    if (GCC_HAS_MUSTTAIL && *open &&
        (!strcmp(current_pass->name, "tailc") || !strcmp(current_pass->name, "musttail")))
        hide_marks();
}

void tail_guards_install(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, mark_forwarders, nullptr);
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, before_pass, nullptr);
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, override_gate, nullptr);
}
