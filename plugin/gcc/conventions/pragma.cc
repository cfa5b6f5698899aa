/* `#pragma rtlbe musttail' and the macro __rtlbe_musttail.

   The pragma is handled before its `return' is parsed, so it leaves a statement of its own.  When a
   function is complete, and a template instantiated, the call after it gets its flag.

   This is the only file that uses the C family's front ends, whose functions lto1 and f951 lack.
   Those two never raise the events that lead here.  */

/* The front ends' headers insist on coming before GCC's diagnostics, so gcc.h cannot be first.  */
#define IN_TARGET_CODE 1
#define INCLUDE_ALGORITHM
#define INCLUDE_ARRAY
#include "gcc-plugin.h"
#include "cp/cp-tree.h"

#include "gcc/gcc.h"
#include "c-family/c-pragma.h"
#include "builtins.h"
#include "langhooks.h"
#include "tree-iterator.h"

#include "gcc/options.h"
#include "gcc/conventions/attributes.h"
#include "gcc/conventions/tail_calls.h"

/* The C++ front end may put its own function behind this name, which cc1 lacks.  */
#undef seen_error

void refuse_stray_pragma(location_t where)
{
    error_at(where, "%<#pragma rtlbe musttail%> must stand directly before a %<return%>");
    if (C_TAKES_PRAGMA_FOR_STATEMENT && !lang_GNU_CXX())
        inform(where,
               "after %<if%>, %<else%> or a loop, this version of GCC needs braces round both");
}

static tree build_hint(prediction outcome, location_t where)
{
    tree statement = build_predict_expr(PRAGMA_PREDICTOR, outcome);
    TREE_SIDE_EFFECTS(statement) = true;
    SET_EXPR_LOCATION(statement, where);
    return statement;
}

static void handle_pragma(cpp_reader *)
{
    tree token;
    location_t where;
    bool has_arguments = pragma_lex(&token, &where) != CPP_EOF;
    where = expansion_point_location(where);
    if (has_arguments)
        error_at(where, "%<#pragma rtlbe musttail%> takes no arguments");
    else if (!options.conventions)
        error_at(where, "%<#pragma rtlbe musttail%> needs %<-fplugin-arg-rtlbe-conventions%>");
    else if (!cfun || !building_stmt_list_p())
        refuse_stray_pragma(where);
    else
        add_stmt(build_hint(PRAGMA_PENDING, where));
}

static bool is_pragma(const_tree statement)
{
    return TREE_CODE(statement) == PREDICT_EXPR &&
           PREDICT_EXPR_PREDICTOR(statement) == PRAGMA_PREDICTOR &&
           PREDICT_EXPR_OUTCOME(statement) == PRAGMA_PENDING;
}

/* A call of a function, as opposed to a constructor or something that only looks like a call.  */
static bool is_call(tree value)
{
    if (TREE_CODE(value) == AGGR_INIT_EXPR)
        return !AGGR_INIT_VIA_CTOR_P(value);
    if (TREE_CODE(value) != CALL_EXPR || !CALL_EXPR_FN(value))
        return false;
    tree callee = get_callee_fndecl(value);
    return !callee || !(fndecl_built_in_p(callee) && called_as_built_in(callee));
}

static tree call_type(tree call)
{
    tree function = TREE_CODE(call) == CALL_EXPR ? CALL_EXPR_FN(call) : AGGR_INIT_EXPR_FN(call);
    return TREE_TYPE(TREE_TYPE(function));
}

/* True if a result of type FROM is also one of type TO, in the same register.  */
static bool needs_no_conversion(tree to, tree from)
{
    auto is_word = [](tree type) { return INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type); };
    if (is_word(to) && is_word(from))
        return TYPE_PRECISION(to) == TYPE_PRECISION(from) && TYPE_MODE(to) == TYPE_MODE(from);
    return useless_type_conversion_p(to, from);
}

/* The place of the operand that *PLACE only hands on, or null.  */
static tree *inner_value(tree *place)
{
    tree value = *place;
    switch (TREE_CODE(value)) {
    CASE_CONVERT:
    case NON_LVALUE_EXPR:
        return needs_no_conversion(TREE_TYPE(value), TREE_TYPE(TREE_OPERAND(value, 0)))
                   ? &TREE_OPERAND(value, 0)
                   : nullptr;
    case CLEANUP_POINT_EXPR:
    case EXPR_STMT:
        return &TREE_OPERAND(value, 0);
    case ADDR_EXPR:
        return INDIRECT_REF_P(TREE_OPERAND(value, 0)) ? &TREE_OPERAND(TREE_OPERAND(value, 0), 0)
                                                      : nullptr;
    case TARGET_EXPR:
        return &TARGET_EXPR_INITIAL(value);
    case COMPOUND_EXPR:
        return &TREE_OPERAND(value, 1);
    default:
        return nullptr;
    }
}

static tree innermost_value(tree value)
{
    while (tree *inner = inner_value(&value))
        value = *inner;
    return value;
}

/* The place of the expression that STATEMENT returns.  C++ may set a flag after the result.  */
static tree *returned_value(tree statement)
{
    tree *place = &TREE_OPERAND(statement, 0);
    if (VOID_TYPE_P(TREE_TYPE(DECL_RESULT(current_function_decl))))
        return place;
    if (TREE_CODE(*place) == COMPOUND_EXPR)
        place = &TREE_OPERAND(*place, 0);
    bool assigns = TREE_CODE(*place) == MODIFY_EXPR || TREE_CODE(*place) == INIT_EXPR;
    return assigns ? &TREE_OPERAND(*place, 1) : place;
}

static bool calls_conversion_operator(tree call)
{
    tree function = TREE_CODE(call) == CALL_EXPR ? CALL_EXPR_FN(call) : AGGR_INIT_EXPR_FN(call);
    tree callee = gimple_call_addr_fndecl(function);
    return lang_GNU_CXX() && callee && DECL_CONV_FN_P(callee);
}

static tree find_written_call(tree *place, int *descend, void *)
{
    *descend = !TYPE_P(*place);
    return is_call(*place) && !calls_conversion_operator(*place) ? *place : NULL_TREE;
}

static void refuse_value(tree value, location_t where)
{
    tree wanted = TREE_TYPE(TREE_TYPE(current_function_decl));
    tree call = walk_tree_without_duplicates(&value, find_written_call, nullptr);
    if (call && TYPE_MAIN_VARIANT(wanted) != TYPE_MAIN_VARIANT(TREE_TYPE(call_type(call))))
        error_at(where, "cannot tail-call: the result needs converting from %qT to %qT",
                 TREE_TYPE(call_type(call)), wanted);
    else
        error_at(where, "cannot tail-call: the returned value is not a call of a function");
}

/* An argument that C++ must build in place is a temporary of the caller's.  */
static bool refuses_arguments(tree call, location_t where)
{
    for (tree link = TYPE_ARG_TYPES(call_type(call)); link; link = TREE_CHAIN(link))
        if (TREE_ADDRESSABLE(TREE_VALUE(link))) {
            error_at(where,
                     "cannot tail-call: an argument of type %qT must stay in the frame of the "
                     "caller, since it has a destructor or a copy constructor",
                     TREE_VALUE(link));
            return true;
        }
    return false;
}

/* C++ has a node of its own for a call whose result is built in place, and that has no flag.  */
static tree as_plain_call(tree initialiser, location_t where)
{
    tree call = build_call_array_loc(
        where, TREE_TYPE(call_type(initialiser)), AGGR_INIT_EXPR_FN(initialiser),
        aggr_init_expr_nargs(initialiser), AGGR_INIT_EXPR_ARGP(initialiser));
    TREE_NOTHROW(call) = TREE_NOTHROW(initialiser);
    CALL_EXPR_OPERATOR_SYNTAX(call) = CALL_EXPR_OPERATOR_SYNTAX(initialiser);
    CALL_EXPR_ORDERED_ARGS(call) = CALL_EXPR_ORDERED_ARGS(initialiser);
    CALL_EXPR_REVERSE_ARGS(call) = CALL_EXPR_REVERSE_ARGS(initialiser);
    CALL_EXPR_RETURN_SLOT_OPT(call) = true;
    return call;
}

/* Replaces CALL within the expression at PLACE by one with the flag, and gives that.  C++ remembers
   what it has folded, so the nodes on the way to it must be new ones too.  */
static tree flag_call(tree *place, tree call, location_t where)
{
    bool is_in_place = TREE_CODE(call) == AGGR_INIT_EXPR;
    for (; *place != call; place = inner_value(place)) {
        if (TREE_CODE(*place) != TARGET_EXPR)
            *place = copy_node(*place);
        else if (is_in_place && TARGET_EXPR_INITIAL(*place) == call)
            break;
    }
    *place = is_in_place ? as_plain_call(call, where) : copy_node(call);
    if (!EXPR_HAS_LOCATION(*place))
        SET_EXPR_LOCATION(*place, where);
    CALL_EXPR_MUST_TAIL_CALL(*place) = true;
    return *place;
}

/* Marks the call that the expression at PLACE must be, and gives it.  Null after an error.  */
static tree mark_value(tree *place, location_t where)
{
    tree call = innermost_value(*place), wanted = TREE_TYPE(TREE_TYPE(current_function_decl));
    if (error_operand_p(call))
        return NULL_TREE;
    if (!is_call(call) || calls_conversion_operator(call) ||
        !needs_no_conversion(wanted, TREE_TYPE(call_type(call))))
        refuse_value(*place, where);
    else if (!refuses_arguments(call, where))
        return flag_call(place, call, where);
    return NULL_TREE;
}

/* Moves AT to the next statement that is not for the debugger alone, and gives that, or null.  */
static tree next_statement(tree_stmt_iterator *at)
{
    do
        tsi_next(at);
    while (!tsi_end_p(*at) && TREE_CODE(tsi_stmt(*at)) == DEBUG_BEGIN_STMT);
    tree statement = tsi_end_p(*at) ? NULL_TREE : tsi_stmt(*at);
    return statement && TREE_CODE(statement) == CLEANUP_POINT_EXPR ? TREE_OPERAND(statement, 0)
                                                                   : statement;
}

static bool is_return(const_tree statement)
{
    return statement && TREE_CODE(statement) == RETURN_EXPR;
}

/* Marks and gives the call after the pragma at AT.  Null after an error.  C++ has made two
   statements of a `return' whose value is void.  */
static tree mark_next_return(tree_stmt_iterator at)
{
    location_t pragma = EXPR_LOCATION(tsi_stmt(at));
    tree first = next_statement(&at), second = first ? next_statement(&at) : NULL_TREE;
    if (is_return(first) && TREE_OPERAND(first, 0))
        return mark_value(returned_value(first), EXPR_LOCATION(first));
    if (is_return(second) && !TREE_OPERAND(second, 0) && TREE_CODE(first) == EXPR_STMT)
        return mark_value(&TREE_OPERAND(first, 0), EXPR_LOCATION(second));
    if (is_return(first))
        error_at(EXPR_LOCATION(first), "cannot tail-call: the %<return%> has no call");
    else if (!seen_error() || (first && first != error_mark_node))
        refuse_stray_pragma(pragma); /* Otherwise the `return' may have been refused already.  */
    return NULL_TREE;
}

static void obey_pragma(tree_stmt_iterator at)
{
    tree call = mark_next_return(at);
    *tsi_stmt_ptr(at) =
        call ? build_hint(PRAGMA_OBEYED, EXPR_LOCATION(call)) : build_empty_stmt(UNKNOWN_LOCATION);
    linking_note_use();
}

static void mark_function(void *function, void *);

/* GCC raises no event for a nested function.  */
static tree visit_statement(tree *place, int *descend, void *)
{
    tree node = *place;
    *descend = !TYPE_P(node);
    if (TREE_CODE(node) == STATEMENT_LIST) {
        for (tree_stmt_iterator at = tsi_start(node); !tsi_end_p(at); tsi_next(&at))
            if (is_pragma(tsi_stmt(at)))
                obey_pragma(at);
    } else if (is_pragma(node)) {
        refuse_stray_pragma(EXPR_LOCATION(node));
        *place = build_empty_stmt(EXPR_LOCATION(node));
    } else if (TREE_CODE(node) == DECL_EXPR && !lang_GNU_CXX()) {
        tree nested = DECL_EXPR_DECL(node);
        if (TREE_CODE(nested) == FUNCTION_DECL && DECL_CONTEXT(nested) == current_function_decl)
            mark_function(nested, nullptr);
    }
    return NULL_TREE;
}

static void mark_function(void *function, void *)
{
    tree outer = std::exchange(current_function_decl, (tree)function);
    walk_tree_without_duplicates(&DECL_SAVED_TREE(current_function_decl), visit_statement, nullptr);
    current_function_decl = outer;
}

static bool macro_is_due;

/* Only a pragma that expands macros keeps its place when -E meets it in a macro's argument.  */
static void register_pragma(void *, void *)
{
    c_register_pragma_with_expansion("rtlbe", "musttail", handle_pragma);
    macro_is_due = options.conventions && !cpp_get_options(parse_in)->preprocessed;
}

/* The first file that begins once the pragmas are known is that of the built-in macros.  */
static void define_macro(void *, void *)
{
    if (std::exchange(macro_is_due, false))
        cpp_define(parse_in, "__rtlbe_musttail=_Pragma(\"rtlbe musttail\")");
}

void pragma_install(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_PRAGMAS, register_pragma, nullptr);
    if (!options.conventions)
        return;
    register_callback(plugin_name, PLUGIN_INCLUDE_FILE, define_macro, nullptr);
    register_callback(plugin_name, PLUGIN_PRE_GENERICIZE, mark_function, nullptr);
}
