/* Rewrites each marked call, just before expansion, into a form that GCC always makes a jump.

   GCC would refuse a call                     So the new call
   whose result is in memory                   returns nothing, and is passed the result's address
   that passes the address of a copy           has that copy made in one that the caller was passed
   whose stack arguments overwrite each other  has all its arguments read before any is stored
   of a noreturn, pure or built-in function    names a plain declaration of the same symbol  */
#include "gcc/gcc.h"

#include "gcc/conventions/attributes.h"
#include "gcc/conventions/tail_calls.h"
#include "gcc/target/hooks.h"

#include "ssa.h"
#include "builtins.h"
#include "calls.h"
#include "fold-const.h"
#include "gimplify.h"
#include "tree-dfa.h"
#include "tree-into-ssa.h"

static struct {
    decltype(targetm.calls.function_arg) function_arg;
    decltype(targetm.calls.function_arg_advance) function_arg_advance;
    decltype(targetm.function_ok_for_sibcall) function_ok_for_sibcall;
} stock;

/* A parameter that came as the address of a copy.  GCC may move the value elsewhere and forget the
   address, so POINTER is a second parameter that arrives in the same place.  */
struct incoming_copy {
    tree parameter, pointer;
};

/* All of this lasts while one function is expanded.  The hooks know an argument by its type.  */
static struct {
    vec<incoming_copy> copies;
    tree result_address_type; /* Of the argument that goes in x8.  */
    bool hides_result;
    machine_mode result_mode;
} expanding;

/* Where an argument of TYPE goes, if it is one of ours.  Such an argument takes no other's place.  */
static rtx special_location(const_tree type)
{
    if (type && type == expanding.result_address_type)
        return gen_rtx_REG(DImode, R8_REGNUM);
    for (const incoming_copy &copy : expanding.copies)
        if (type == TREE_TYPE(copy.pointer))
            return copy_rtx(XEXP(DECL_INCOMING_RTL(copy.parameter), 0));
    return NULL_RTX;
}

static void show_result(void)
{
    if (std::exchange(expanding.hides_result, false))
        SET_DECL_MODE(DECL_RESULT(current_function_decl), expanding.result_mode);
}

static rtx locate_argument(cumulative_args_t state, const function_arg_info &arg)
{
    show_result();
    rtx special = special_location(arg.type);
    return special ? special : stock.function_arg(state, arg);
}

static void pass_argument(cumulative_args_t state, const function_arg_info &arg)
{
    if (!special_location(arg.type))
        stock.function_arg_advance(state, arg);
}

static bool is_rewritten(const_tree call)
{
    tree type = TREE_TYPE(TREE_TYPE(CALL_EXPR_FN(call)));
    return lookup_attribute(MUSTTAIL_ATTRIBUTE, TYPE_ATTRIBUTES(type));
}

/* Directly after this question, GCC compares the modes of the two results, unless the caller's is
   void.  So that mode is hidden until GCC asks where the arguments end.  */
static bool allows_sibcall(tree callee, tree call)
{
    if (!is_rewritten(call))
        return stock.function_ok_for_sibcall(callee, call);
    /* GCC has withdrawn every tail call of the function, to clean up a sanitiser's frame.  */
    if (!CALL_EXPR_TAILCALL(call)) {
        error_at(EXPR_LOCATION(call), "cannot tail-call: the exit code of %<-fsanitize=address%> "
                                      "or %<hwaddress%> must still run for the locals");
        CALL_EXPR_MUST_TAIL_CALL(call) = false;
        return false;
    }
    tree result = DECL_RESULT(current_function_decl);
    bool allowed = stock.function_ok_for_sibcall(callee, call);
    expanding.hides_result = true;
    expanding.result_mode = DECL_MODE(result);
    SET_DECL_MODE(result, VOIDmode);
    return allowed;
}

/* The address that PARAMETER came as.  Its type is special, so it cannot be an argument.  */
static tree address_of_copy(tree parameter)
{
    for (const incoming_copy &copy : expanding.copies)
        if (copy.parameter == parameter)
            return ssa_default_def(cfun, copy.pointer);
    tree pointer =
        build_decl(UNKNOWN_LOCATION, PARM_DECL, NULL_TREE, build_distinct_type_copy(ptr_type_node));
    DECL_ARG_TYPE(pointer) = TREE_TYPE(pointer);
    DECL_ARTIFICIAL(pointer) = DECL_IGNORED_P(pointer) = true;
    DECL_CONTEXT(pointer) = current_function_decl;
    expanding.copies.safe_push({parameter, pointer});
    return get_or_create_ssa_default_def(cfun, pointer);
}

static tree assign(tree target, tree value, gimple_seq *code)
{
    gimple_seq_add_stmt(code, gimple_build_assign(target, value));
    return target;
}

/* VALUE, in a variable that no argument is stored over.  */
static tree hold_in_memory(tree value, gimple_seq *reads)
{
    tree base = get_base_address(value);
    if (base && VAR_P(base))
        return value;
    tree holder = create_tmp_var(TREE_TYPE(value));
    DECL_NOT_GIMPLE_REG_P(holder) = true;
    return assign(holder, value, reads);
}

/* The same, but in a register if VALUE fits one.  A name that does not would share its place with the
   parameter that it copies.  */
static tree hold(tree value, gimple_seq *reads)
{
    if (is_gimple_min_invariant(value))
        return value;
    if (TREE_CODE(value) != SSA_NAME || TYPE_MODE(TREE_TYPE(value)) == BLKmode)
        return hold_in_memory(value, reads);
    return assign(make_ssa_name(TREE_TYPE(value)), value, reads);
}

/* Puts VALUE in the copy that the parameter HOME came in, and gives its address.  GCC leaves a
   parameter in that copy exactly if it has no mode of its own.  */
static tree move_to_home(tree value, tree home, gimple_seq *reads, gimple_seq *writes)
{
    tree type = TREE_TYPE(value), address = address_of_copy(home);
    if (value == home && TYPE_MODE(type) == BLKmode)
        TREE_ADDRESSABLE(home) = true;
    else
        assign(build2(MEM_REF, type, address, null_pointer_node), hold_in_memory(value, reads),
               writes);
    return assign(make_ssa_name(ptr_type_node), address, reads);
}

/* The address of the caller's result, as the first argument of a call of TYPE.  */
static tree result_address(tree type, gimple_seq *reads)
{
    tree result = DECL_RESULT(current_function_decl), word = long_long_unsigned_type_node, address;
    if (DECL_BY_REFERENCE(result)) {
        address = get_or_create_ssa_default_def(cfun, result);
    } else {
        TREE_ADDRESSABLE(result) = true;
        address = build_fold_addr_expr(result);
    }
    if (targetm.calls.struct_value_rtx(type, false)) {
        if (!expanding.result_address_type)
            expanding.result_address_type = build_distinct_type_copy(word);
        word = expanding.result_address_type;
    }
    tree name = make_ssa_name(word);
    gimple_seq_add_stmt(reads, gimple_build_assign(name, NOP_EXPR, address));
    return name;
}

/* The type of the rewritten call.  ADDRESS is its new first argument, or null.  A big-endian target
   would shift a small structure after the call, so that result goes too.  */
static tree rewritten_type(tree original, tree address)
{
    tree type = build_distinct_type_copy(original), result = TREE_TYPE(type);
    TYPE_VOLATILE(type) = TYPE_READONLY(type) = false;
    tree attributes = copy_list(TYPE_ATTRIBUTES(type));
    if (address) {
        attributes = remove_attribute("access", attributes); /* It counts the arguments.  */
        if (prototype_p(type))
            TYPE_ARG_TYPES(type) = tree_cons(NULL_TREE, TREE_TYPE(address), TYPE_ARG_TYPES(type));
    }
    if (address || (!VOID_TYPE_P(result) && targetm.calls.return_in_msb(result)))
        TREE_TYPE(type) = void_type_node;
    TYPE_ATTRIBUTES(type) = tree_cons(get_identifier(MUSTTAIL_ATTRIBUTE), NULL_TREE, attributes);
    return type;
}

/* A declaration of FUNCTION's symbol as a TYPE, about which GCC knows nothing else.  */
static tree plain_declaration(tree function, tree type)
{
    rtx symbol = DECL_RTL(function);
    TREE_USED(function) = true;
    tree plain = copy_node(function);
    SET_DECL_RTL(plain, symbol);
    TREE_TYPE(plain) = type;
    DECL_CONTEXT(plain) = NULL_TREE;
    TREE_THIS_VOLATILE(plain) = TREE_READONLY(plain) = false;
    DECL_PURE_P(plain) = DECL_LOOPING_CONST_OR_PURE_P(plain) = DECL_IS_NOVOPS(plain) = false;
    set_decl_built_in_function(plain, NOT_BUILT_IN, 0);
    return plain;
}

/* The jump for CALL.  READS and then WRITES must run before it.  */
static gcall *build_jump(gcall *call, const tail_call_plan &plan, gimple_seq *reads,
                         gimple_seq *writes)
{
    auto operand = [&](tree value) {
        return plan.overwrites_parameters ? hold(value, reads) : value;
    };
    tree type = gimple_call_fntype(call), target = gimple_call_fn(call);
    tree address =
        returns_in_memory(current_function_decl) ? result_address(type, reads) : NULL_TREE;
    auto_vec<tree> arguments;
    if (address)
        arguments.safe_push(address);
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree value = gimple_call_arg(call, i), home = plan.homes[i];
        arguments.safe_push(home ? move_to_home(value, home, reads, writes) : operand(value));
    }
    type = rewritten_type(type, address);
    target = TREE_CODE(target) == OBJ_TYPE_REF ? OBJ_TYPE_REF_EXPR(target) : target;
    tree callee = gimple_call_addr_fndecl(target);
    gcall *jump = gimple_build_call_vec(callee ? plain_declaration(callee, type) : operand(target),
                                        arguments);
    gimple_call_set_fntype(jump, type);
    if (gimple_call_chain(call))
        gimple_call_set_chain(jump, operand(gimple_call_chain(call)));
    gimple_call_set_nothrow(jump, gimple_call_flags(call) & ECF_NOTHROW);
    gimple_call_set_tail(jump, true);
    gimple_call_set_must_tail(jump, true);
    return jump;
}

/* Alias analysis does not know that a write through a copy's address changes the parameter.  */
static gimple *build_memory_barrier(void)
{
    vec<tree, va_gc> *clobbers = nullptr;
    vec_safe_push(clobbers, build_tree_list(NULL_TREE, build_string(sizeof "memory", "memory")));
    gasm *barrier = gimple_build_asm_vec("", nullptr, nullptr, clobbers, nullptr);
    gimple_asm_set_volatile(barrier, true);
    return barrier;
}

/* Ends a block at STATEMENT, a `return'.  What followed no longer runs on this path.  */
static void leave_after(gimple *statement)
{
    basic_block block = gimple_bb(statement);
    edge onward = split_block(block, statement);
    for (basic_block later = onward->dest; single_succ_p(later);) {
        later = single_succ(later);
        if (later == EXIT_BLOCK_PTR_FOR_FN(cfun))
            break;
        later->count -= block->count;
    }
    remove_edge(onward);
    make_single_succ_edge(block, EXIT_BLOCK_PTR_FOR_FN(cfun), 0);
}

/* Within a block, the expander would move a read down to the argument that needs it.  So a jump
   that overwrites parameters begins a block.  CALL is left where nothing reaches it.  */
static void replace_by_jump(gcall *call, const tail_call_plan &plan)
{
    gimple_seq code = nullptr, writes = nullptr;
    gcall *jump = build_jump(call, plan, &code, &writes);
    if (writes)
        gimple_seq_add_stmt(&code, build_memory_barrier());
    gimple_seq_add_seq(&code, writes);
    gimple *boundary = gimple_build_nop(), *end = gimple_build_return(NULL_TREE);
    for (gimple *statement : {boundary, static_cast<gimple *>(jump), end})
        gimple_seq_add_stmt(&code, statement);
    gimple_seq_set_location(code, gimple_location(call));
    gimple_set_location(boundary, UNKNOWN_LOCATION);
    gimple_stmt_iterator at = gsi_for_stmt(call);
    gsi_insert_seq_before(&at, code, GSI_SAME_STMT);
    if (plan.overwrites_parameters)
        split_block(gimple_bb(boundary), boundary);
    leave_after(end);
}

/* True if CALL has become one of a built-in that no library has, such as __builtin_unreachable.  */
static bool is_no_longer_a_call(const gcall *call)
{
    tree callee = gimple_call_fndecl(call);
    return gimple_call_internal_p(call) ||
           (callee && fndecl_built_in_p(callee) && called_as_built_in(callee));
}

static void prepare_call(gcall *call)
{
    tail_call_plan plan;
    if (!is_no_longer_a_call(call) && plan_tail_call(call, &plan) && secure_tail_position(call)) {
        prove_nothing_follows(call);
        replace_by_jump(call, plan);
    }
    gimple_call_set_must_tail(call, false);
}

void tail_calls_prepare(void)
{
    auto_vec<gcall *> marked;
    if (has_marked_calls(current_function_decl))
        for_each_call([&](gcall *call) {
            if (is_marked(call))
                marked.safe_push(call);
        });
    if (marked.is_empty())
        return;
    free_dominance_info(CDI_DOMINATORS);
    for (gcall *call : marked)
        prepare_call(call);
    delete_unreachable_blocks();
    mark_virtual_operands_for_renaming(cfun);
    update_ssa(TODO_update_ssa_only_virtuals);
    free_dominance_info(CDI_DOMINATORS);
}

void tail_calls_add_parameters(void)
{
    for (const incoming_copy &copy : expanding.copies) {
        DECL_CHAIN(copy.pointer) = DECL_CHAIN(copy.parameter);
        DECL_CHAIN(copy.parameter) = copy.pointer;
    }
}

void tail_calls_finish(void)
{
    for (const incoming_copy &copy : expanding.copies)
        DECL_CHAIN(copy.parameter) = DECL_CHAIN(copy.pointer);
    expanding.copies.truncate(0);
    expanding.result_address_type = NULL_TREE;
}

void tail_expansion_install(void)
{
    auto &calls = targetm.calls;
    stock.function_arg = replace_hook(calls.function_arg, locate_argument);
    calls.function_incoming_arg = locate_argument;
    stock.function_arg_advance = replace_hook(calls.function_arg_advance, pass_argument);
    stock.function_ok_for_sibcall = replace_hook(targetm.function_ok_for_sibcall, allows_sibcall);
}
