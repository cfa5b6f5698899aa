/* Looks at what follows a marked call once GCC's tree passes have run.  The jump drops all of that,
   so it may only move the call's result to the `return' and write to the frame.

   -fprofile-arcs counts the edges after the call.  Those updates are repeated before it.  */
#include "gcc/gcc.h"

#include "gcc/conventions/tail_calls.h"

#include "ssa.h"
#include "tree-eh.h"

/* The one path from a call to its `return'.  */
struct tail_path {
    gcall *call;
    hash_set<tree> result;      /* The names and variables that hold the result, or part of it.  */
    hash_set<gimple *> passed;  /* The assignments on the path so far.  */
    hash_map<tree, tree> known; /* For a name on the path, another with its value.  */
};

static bool is_counter(tree object)
{
    tree base = get_base_address(object);
    return base && VAR_P(base) && DECL_NONALIASED(base) && DECL_NAME(base) &&
           startswith(IDENTIFIER_POINTER(DECL_NAME(base)), "__gcov");
}

bool updates_profile(const gimple *statement)
{
    if (is_gimple_assign(statement))
        return is_counter(gimple_assign_lhs(statement));
    if (!calls_built_in(statement, BUILT_IN_ATOMIC_FETCH_ADD_8) &&
        !calls_built_in(statement, BUILT_IN_ATOMIC_ADD_FETCH_8))
        return false;
    tree address = gimple_call_arg(statement, 0);
    return TREE_CODE(address) == ADDR_EXPR && is_counter(TREE_OPERAND(address, 0));
}

static tree repeat_before(gimple *place, gimple *statement, tail_path *path);

/* The value that NAME has on the path, computed before PLACE if need be.  */
static tree value_before(gimple *place, tree name, tail_path *path)
{
    if (TREE_CODE(name) != SSA_NAME)
        return name;
    if (tree *same = path->known.get(name))
        return value_before(place, *same, path);
    gimple *definition = SSA_NAME_DEF_STMT(name);
    return path->passed.contains(definition) ? repeat_before(place, definition, path) : name;
}

/* Puts a copy of STATEMENT before PLACE, with what it needs of the path.  Gives what it sets.  */
static tree repeat_before(gimple *place, gimple *statement, tail_path *path)
{
    gimple *copy = gimple_copy(statement);
    tree target = gimple_get_lhs(statement);
    if (target && TREE_CODE(target) == SSA_NAME) {
        gimple_set_lhs(copy, make_ssa_name(TREE_TYPE(target)));
        path->known.put(target, gimple_get_lhs(copy));
    }
    gimple_set_vuse(copy, NULL_TREE);
    gimple_set_vdef(copy, NULL_TREE);
    gimple_stmt_iterator at = gsi_for_stmt(place);
    gsi_insert_before(&at, copy, GSI_SAME_STMT);
    use_operand_p use;
    ssa_op_iter i;
    FOR_EACH_SSA_USE_OPERAND(use, copy, i, SSA_OP_USE)
    SET_USE(use, value_before(copy, USE_FROM_PTR(use), path));
    update_stmt(copy);
    return gimple_get_lhs(copy);
}

/* The name or variable that OPERAND is part of.  A result that C++ builds in place is reached
   through a pointer, and counts as the function's RESULT_DECL like any other.  */
static tree holder_of(tree operand)
{
    tree base = get_base_address(operand);
    tree name = base && TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : base;
    tree result = DECL_RESULT(current_function_decl);
    bool is_result = name && TREE_CODE(name) == SSA_NAME && SSA_NAME_VAR(name) == result;
    return is_result && DECL_BY_REFERENCE(result) ? result : base ? base : operand;
}

static bool reads_result(gimple *statement, tail_path *path)
{
    tree name;
    ssa_op_iter i;
    FOR_EACH_SSA_TREE_OPERAND(name, statement, i, SSA_OP_USE)
    if (path->result.contains(name))
        return true;
    return gimple_assign_single_p(statement) &&
           path->result.contains(holder_of(gimple_assign_rhs1(statement)));
}

static bool only_moves_bits(const gassign *statement)
{
    tree_code code = gimple_assign_rhs_code(statement);
    if (CONVERT_EXPR_CODE_P(code))
        return tree_nop_conversion_p(TREE_TYPE(gimple_assign_lhs(statement)),
                                     TREE_TYPE(gimple_assign_rhs1(statement)));
    return gimple_assign_single_p(statement) || code == COMPLEX_EXPR || code == BIT_INSERT_EXPR;
}

static bool pass_assignment(gassign *statement, tail_path *path)
{
    tree target = holder_of(gimple_assign_lhs(statement));
    if (gimple_has_volatile_ops(statement) || stmt_could_throw_p(cfun, statement) ||
        (TREE_CODE(target) != SSA_NAME && !auto_var_in_fn_p(target, current_function_decl)))
        return false;
    path->passed.add(statement);
    if (!reads_result(statement, path))
        return true;
    path->result.add(target);
    return only_moves_bits(statement);
}

/* GCC may know the result to be a constant or one of the arguments, and return that.  */
static bool returns_result(const greturn *statement, tail_path *path)
{
    tree value = gimple_return_retval(statement);
    if (!value || path->result.contains(holder_of(value)) ||
        default_is_empty_record(TREE_TYPE(value)))
        return true;
    while (tree *same = path->known.get(value))
        value = *same;
    for (unsigned i = 0; i < gimple_call_num_args(path->call); i++)
        if (gimple_call_arg(path->call, i) == value)
            return true;
    return is_gimple_min_invariant(value);
}

/* True if the path may lose STATEMENT.  */
static bool pass_statement(gimple *statement, tail_path *path)
{
    if (is_gimple_debug(statement) || gimple_clobber_p(statement))
        return true;
    if (updates_profile(statement) && !reads_result(statement, path)) {
        repeat_before(path->call, statement, path);
        return true;
    }
    switch (gimple_code(statement)) {
    case GIMPLE_LABEL:
    case GIMPLE_NOP:
    case GIMPLE_PREDICT:
        return true;
    case GIMPLE_ASSIGN:
        return pass_assignment(as_a<gassign *>(statement), path);
    case GIMPLE_RETURN:
        return returns_result(as_a<greturn *>(statement), path);
    default:
        return gimple_call_builtin_p(statement, BUILT_IN_UNREACHABLE);
    }
}

static void pass_edge(edge e, tail_path *path)
{
    for (gphi_iterator at = gsi_start_phis(e->dest); !gsi_end_p(at); gsi_next(&at)) {
        tree name = gimple_phi_result(at.phi()), value = PHI_ARG_DEF_FROM_EDGE(at.phi(), e);
        path->known.put(name, value);
        if (path->result.contains(value))
            path->result.add(name);
    }
}

/* The first statement on the path that cannot be dropped, or null.  It is the call itself if there
   is more than one path, or no end to it.  */
static gimple *find_obstacle(tail_path *path)
{
    gimple_stmt_iterator at = gsi_for_stmt(path->call);
    gsi_next(&at);
    hash_set<basic_block> seen;
    for (basic_block block = gimple_bb(path->call); !seen.add(block); at = gsi_start_bb(block)) {
        for (; !gsi_end_p(at); gsi_next(&at))
            if (!pass_statement(gsi_stmt(at), path))
                return gsi_stmt(at);
        if (EDGE_COUNT(block->succs) > 1)
            break;
        if (!single_succ_p(block) || single_succ(block) == EXIT_BLOCK_PTR_FOR_FN(cfun))
            return nullptr;
        pass_edge(single_succ_edge(block), path);
        block = single_succ(block);
    }
    return path->call;
}

bool secure_tail_position(gcall *call)
{
    tail_path path;
    path.call = call;
    if (gimple_call_lhs(call))
        path.result.add(holder_of(gimple_call_lhs(call)));
    gimple *obstacle = find_obstacle(&path);
    if (!obstacle)
        return true;
    if (flag_sanitize || flag_sanitize_coverage)
        error_at(gimple_location(call),
                 "cannot tail-call: code that %<-fsanitize%> adds after the call must still run");
    else
        error_at(gimple_location(call),
                 "cannot tail-call: code that the compiler has put after the call must still run");
    return false;
}
