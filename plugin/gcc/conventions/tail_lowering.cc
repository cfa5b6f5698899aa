/* Moves each marked call out of the scopes that enclose it, before GCC builds the flow graph.

       try {                            try {
           return f (v.x, 1);               t = v.x;
       } finally {               =>         goto exit;
           v = {CLOBBER};               } finally {
       }                                    v = {CLOBBER};
                                        }
                                        exit: return f (t, 1);

   So the locals are dead before the call, and it has no landing pad.  A scope that has real work to
   do at its end is an error.  No optimisation has run yet, so every level refuses the same.  */
#include "gcc/gcc.h"

#include "gcc/conventions/tail_calls.h"

#include "gimple-predict.h"
#include "gimple-walk.h"
#include "calls.h"
#include "gimplify.h"
#include "tree-cfg.h"

struct lowering {
    auto_vec<location_t> promised; /* Of the calls that the pragmas have marked.  */
    auto_vec<const gcall *> calls;
    const gcall *frame_user; /* A call that needs the frame for as long as the function runs.  */
    auto_vec<gimple *> enclosing; /* The `try' statements and transactions round this place.  */
    gimple_seq exits;
};

static void walk_statements(gimple_seq *statements, walk_stmt_fn visit, lowering *state)
{
    walk_stmt_info walk = {};
    walk.info = state;
    walk_gimple_seq_mod(statements, visit, nullptr, &walk);
}

static bool uses_frame(const gcall *call)
{
    if (gimple_alloca_call_p(call))
        return !gimple_call_alloca_for_var_p(const_cast<gcall *>(call));
    return gimple_call_flags(call) & ECF_RETURNS_TWICE || calls_built_in(call, BUILT_IN_SETJMP) ||
           calls_built_in(call, BUILT_IN_EH_RETURN);
}

/* Removes the pragmas.  One is pending only if the front end never showed its function, as with a
   coroutine.  */
static tree survey(gimple_stmt_iterator *at, bool *, walk_stmt_info *walk)
{
    auto *state = static_cast<lowering *>(walk->info);
    gimple *statement = gsi_stmt(*at);
    if (const gcall *call = dyn_cast<gcall *>(statement)) {
        state->calls.safe_push(call);
    } else if (gimple_code(statement) == GIMPLE_PREDICT &&
               gimple_predict_predictor(statement) == PRAGMA_PREDICTOR) {
        if (gimple_predict_outcome(statement) == PRAGMA_PENDING)
            refuse_stray_pragma(gimple_location(statement));
        state->promised.safe_push(gimple_location(statement));
        gsi_replace(at, gimple_build_nop(), false);
    }
    return NULL_TREE;
}

/* The front end may have folded a marked call away.  It must not have made another in its place.  */
static void refuse_lost_marks(const lowering *state)
{
    hash_set<int_hash<location_t, UNKNOWN_LOCATION>> marked, unmarked;
    for (const gcall *call : state->calls)
        if (gimple_has_location(call) && !gimple_call_internal_p(call) &&
            !gimple_call_builtin_p(call))
            (is_marked(call) ? marked : unmarked).add(gimple_location(call));
    for (location_t where : state->promised)
        if (where != UNKNOWN_LOCATION && unmarked.contains(where) && !marked.contains(where))
            error_at(where, "cannot tail-call: the front end has rewritten the call");
}

static bool suits_function(const lowering *state, location_t where)
{
    if (stdarg_p(TREE_TYPE(current_function_decl)))
        error_at(where, "cannot tail-call: the caller is variadic");
    else if (state->frame_user)
        error_at(where, "cannot tail-call: the caller uses %qD",
                 gimple_call_fndecl(state->frame_user));
    else if (cfun->has_nonlocal_label)
        error_at(where, "cannot tail-call: a nested function may jump back into the caller");
    else
        return true;
    return false;
}

/* True if STATEMENT is part of a cleanup that may as well run before the call.  GCC's attribute lets
   the thread sanitiser's exit code do that.  */
static bool may_run_early(gimple *statement)
{
    return gimple_clobber_p(statement) || is_gimple_debug(statement) || gimple_nop_p(statement) ||
           gimple_call_internal_p(statement, IFN_ASAN_MARK) ||
           (GCC_HAS_MUSTTAIL && gimple_call_internal_p(statement, IFN_TSAN_FUNC_EXIT));
}

/* Notes each statement that has other work to do, and stops the walk at a call.  */
static tree note_work(gimple_stmt_iterator *at, bool *stops, walk_stmt_info *walk)
{
    gimple *statement = gsi_stmt(*at);
    if (may_run_early(statement) || gimple_has_substatements(statement))
        return NULL_TREE;
    *static_cast<gimple **>(walk->info) = statement;
    *stops = is_gimple_call(statement) && !calls_built_in(statement, BUILT_IN_RETURN_ADDRESS);
    return *stops ? void_node : NULL_TREE;
}

/* The first call in CLEANUP, or else any statement that has work to do, or null.  */
static gimple *work_in(gimple_seq cleanup)
{
    gimple *work = nullptr;
    walk_stmt_info walk = {};
    walk.info = &work;
    walk_gimple_seq(cleanup, note_work, nullptr, &walk);
    return work;
}

static void refuse_work(const gimple *work, location_t where)
{
    tree callee = is_gimple_call(work) ? gimple_call_fndecl(work) : NULL_TREE;
    if (calls_built_in(work, BUILT_IN_STACK_RESTORE))
        error_at(where, "cannot tail-call: a variable-length array is in scope, which is a use "
                        "of %<alloca%>");
    else if (calls_built_in(work, BUILT_IN_PROFILE_FUNC_EXIT))
        error_at(where, "cannot tail-call: the exit code of the profiler "
                        "%<-finstrument-functions%> must still run");
    else if (gimple_call_internal_p(work, IFN_TSAN_FUNC_EXIT))
        error_at(where, "cannot tail-call: the exit code of %<-fsanitize=thread%> must still run");
    else if (callee && !fndecl_built_in_p(callee))
        error_at(where, "cannot tail-call: a destructor or cleanup must still run: %qD", callee);
    else
        error_at(where, "cannot tail-call: a destructor or cleanup must still run");
}

/* True if CALL can be made after SCOPE has ended.  */
static bool can_leave(gimple *scope, const gcall *call)
{
    location_t where = gimple_location(call);
    if (gimple_code(scope) == GIMPLE_TRANSACTION) {
        error_at(where, "cannot tail-call: a transaction must still be committed");
        return false;
    }
    gimple_seq cleanup = gimple_try_cleanup(scope);
    if (gimple_try_kind(scope) == GIMPLE_TRY_FINALLY) {
        gimple *work = work_in(cleanup);
        if (work)
            refuse_work(work, where);
        return !work;
    }
    if (!flag_exceptions || gimple_call_flags(call) & ECF_NOTHROW || !cleanup)
        return true;
    auto kind = gimple_code(gimple_seq_first_stmt(cleanup));
    if (kind == GIMPLE_EH_MUST_NOT_THROW || kind == GIMPLE_EH_FILTER)
        error_at(where, "cannot tail-call: the callee may throw, and the caller is %<noexcept%> "
                        "or has an exception specification");
    else if (kind == GIMPLE_CATCH)
        error_at(where, "cannot tail-call: the callee may throw into a %<try%> block");
    else if (gimple *work = work_in(cleanup))
        refuse_work(work, where);
    else
        return true;
    return false;
}

/* The front end saw a bare call, but a sanitiser may since have added a test of its result.  */
static bool is_last_call(gimple_stmt_iterator at)
{
    location_t where = gimple_location(gsi_stmt(at));
    for (gsi_next(&at); !gsi_end_p(at) && gimple_code(gsi_stmt(at)) != GIMPLE_RETURN; gsi_next(&at))
        if (is_gimple_call(gsi_stmt(at)) && !gimple_call_internal_p(gsi_stmt(at), IFN_ASAN_MARK)) {
            error_at(where, "cannot tail-call: a test that %<-fsanitize%> adds must still run");
            return false;
        }
    return true;
}

/* The local variable or parameter that VALUE plainly points into, or null.  */
static tree local_behind(tree value)
{
    while (TREE_CODE(value) == SSA_NAME) {
        gassign *definition = safe_dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value));
        tree_code code = definition ? gimple_assign_rhs_code(definition) : ERROR_MARK;
        if (code != ADDR_EXPR && code != POINTER_PLUS_EXPR && !CONVERT_EXPR_CODE_P(code))
            return NULL_TREE;
        value = gimple_assign_rhs1(definition);
    }
    tree base =
        TREE_CODE(value) == ADDR_EXPR ? get_base_address(TREE_OPERAND(value, 0)) : NULL_TREE;
    bool is_object = base && (VAR_P(base) || TREE_CODE(base) == PARM_DECL);
    return is_object && auto_var_in_fn_p(base, current_function_decl) ? base : NULL_TREE;
}

static void warn_of_locals(const gcall *call)
{
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree local = local_behind(gimple_call_arg(call, i));
        if (!local || default_is_empty_record(TREE_TYPE(local)))
            continue;
        if (DECL_NAME(local) && !DECL_ARTIFICIAL(local))
            warning_at(gimple_location(call), OPT_Wreturn_local_addr,
                       "the address of the local %qD is passed to a %<musttail%> call, which "
                       "ends its life",
                       local);
        else
            warning_at(gimple_location(call), OPT_Wreturn_local_addr,
                       "the address of a local temporary is passed to a %<musttail%> call, which "
                       "ends its life");
    }
}

static bool can_lower(gimple_stmt_iterator at, const lowering *state)
{
    gcall *call = as_a<gcall *>(gsi_stmt(at));
    if (!suits_function(state, gimple_location(call)))
        return false;
    for (unsigned i = state->enclosing.length(); i--;)
        if (!can_leave(state->enclosing[i], call))
            return false;
    tail_call_plan plan;
    if (gimple_call_chain(call) && local_behind(gimple_call_chain(call))) {
        error_at(gimple_location(call),
                 "cannot tail-call: the nested function uses the frame of the caller");
        return false;
    }
    return is_last_call(at) && plan_tail_call(call, &plan);
}

/* A variable that outlives every scope, and to which COPIES assigns VALUE.  */
static tree carry_out(tree value, gimple_seq *copies)
{
    if (is_gimple_min_invariant(value) || TREE_CODE(value) == PARM_DECL)
        return value;
    tree carrier = create_tmp_reg(TREE_TYPE(value));
    gimple_seq_add_stmt(copies, gimple_build_assign(carrier, value));
    return carrier;
}

/* Gives CALL a place for its result, and adds it to EXIT with the statements that return that.  */
static void return_result(gcall *call, gimple_seq *exit)
{
    tree result = DECL_RESULT(current_function_decl), type = gimple_call_return_type(call);
    gimple_seq_add_stmt(exit, call);
    gimple_call_set_lhs(call, NULL_TREE);
    gimple_call_set_return_slot_opt(call, false);
    if (VOID_TYPE_P(type) || (gimple_call_noreturn_p(call) && !TREE_ADDRESSABLE(type)))
        return gimple_seq_add_stmt(exit, gimple_build_return(NULL_TREE));
    bool in_memory = returns_in_memory(current_function_decl);
    if (in_memory && !is_gimple_reg_type(type)) {
        gimple_call_set_lhs(call,
                            DECL_BY_REFERENCE(result) ? build_simple_mem_ref(result) : result);
        gimple_call_set_return_slot_opt(call, true);
        return gimple_seq_add_stmt(exit, gimple_build_return(result));
    }
    tree value = create_tmp_reg(type);
    gimple_call_set_lhs(call, value);
    if (in_memory) {
        gimple_seq_add_stmt(exit, gimple_build_assign(result, value));
        value = result;
    } else if (!useless_type_conversion_p(TREE_TYPE(result), type)) {
        tree converted = create_tmp_reg(TREE_TYPE(result));
        gimple_seq_add_stmt(exit, gimple_build_assign(converted, NOP_EXPR, value));
        value = converted;
    }
    gimple_seq_add_stmt(exit, gimple_build_return(value));
}

/* The original call and the rest of its `return' stay behind, where nothing reaches them.  */
static void move_out(gimple_stmt_iterator *at, lowering *state)
{
    gcall *call = as_a<gcall *>(gimple_copy(gsi_stmt(*at)));
    location_t where = gimple_location(call);
    gimple_seq before = nullptr, exit = nullptr;
    if (TREE_CODE(gimple_call_fn(call)) == OBJ_TYPE_REF) {
        tree method = gimple_call_fn(call);
        OBJ_TYPE_REF_EXPR(method) = carry_out(OBJ_TYPE_REF_EXPR(method), &before);
        OBJ_TYPE_REF_OBJECT(method) = carry_out(OBJ_TYPE_REF_OBJECT(method), &before);
    } else {
        gimple_call_set_fn(call, carry_out(gimple_call_fn(call), &before));
    }
    if (gimple_call_chain(call))
        gimple_call_set_chain(call, carry_out(gimple_call_chain(call), &before));
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        gimple_call_set_arg(call, i, carry_out(gimple_call_arg(call, i), &before));
    tree label = create_artificial_label(where);
    gimple_seq_add_stmt(&before, gimple_build_goto(label));
    gimple_seq_add_stmt(&exit, gimple_build_label(label));
    return_result(call, &exit);
    gimple_seq_set_location(before, where);
    gimple_seq_set_location(exit, where);
    gsi_insert_seq_before_without_update(at, before, GSI_SAME_STMT);
    gimple_seq_add_seq(&state->exits, exit);
}

static tree lower_statement(gimple_stmt_iterator *at, bool *handled, walk_stmt_info *walk)
{
    auto *state = static_cast<lowering *>(walk->info);
    gimple *statement = gsi_stmt(*at);
    gtry *scope = dyn_cast<gtry *>(statement);
    gtransaction *transaction = dyn_cast<gtransaction *>(statement);
    *handled = scope || transaction;
    if (*handled) {
        state->enclosing.safe_push(statement);
        walk_statements(scope ? gimple_try_eval_ptr(scope)
                              : gimple_transaction_body_ptr(transaction),
                        lower_statement, state);
        state->enclosing.pop();
        if (scope)
            walk_statements(gimple_try_cleanup_ptr(scope), lower_statement, state);
    } else if (is_marked(statement) &&
               (!GCC_HAS_MUSTTAIL || state->promised.contains(gimple_location(statement)))) {
        gcall *call = as_a<gcall *>(statement);
        if (can_lower(*at, state)) {
            warn_of_locals(call);
            move_out(at, state);
        }
        gimple_call_set_must_tail(call, false);
    }
    return NULL_TREE;
}

static void lower_function(void)
{
    lowering state = {};
    gimple_seq body = gimple_body(current_function_decl);
    walk_statements(&body, survey, &state);
    if (state.promised.is_empty())
        return;
    refuse_lost_marks(&state);
    note_marked_calls(current_function_decl);
    for (const gcall *call : state.calls)
        state.frame_user = uses_frame(call) ? call : state.frame_user;
    gimple_seq *outermost = gimple_bind_body_ptr(as_a<gbind *>(gimple_seq_first_stmt(body)));
    walk_statements(outermost, lower_statement, &state);
    tree end = create_artificial_label(UNKNOWN_LOCATION);
    gimple_seq_add_stmt(outermost, gimple_build_goto(end));
    gimple_seq_add_seq(outermost, state.exits);
    gimple_seq_add_stmt(outermost, gimple_build_label(end));
}

static void before_pass(void *pass, void *)
{
    if (!strcmp(((opt_pass *)pass)->name, "lower"))
        lower_function();
}

void tail_lowering_install(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, before_pass, nullptr);
}
