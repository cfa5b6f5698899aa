/* Decides whether a callee can take its caller's place.  It must keep every register that the caller
   must, and its arguments must fit in the memory that the caller's own came in.  */
#include "gcc/gcc.h"
#include "calls.h"

extern "C" {
#include "core/abi/argument_copies.h"
}
#include "gcc/conventions/attributes.h"
#include "gcc/conventions/tail_calls.h"

/* The memory that a list of arguments takes.  */
struct argument_memory {
    CUMULATIVE_ARGS state;
    args_size stack = {};
    auto_vec<abi_copy> copies;
    auto_vec<tree> copied; /* The argument or parameter in each of those.  */
};

/* Places VALUE as a TYPE.  True if it is passed as the address of a copy.  */
static bool add_argument(argument_memory *memory, tree value, tree type, bool is_named)
{
    if (RECORD_OR_UNION_TYPE_P(type) && TYPE_TRANSPARENT_AGGR(type))
        type = TREE_TYPE(first_field(type));
    function_arg_info arg(type, is_named);
    cumulative_args_t state = pack_cumulative_args(&memory->state);
    bool is_copied = apply_pass_by_reference_rules(&memory->state, arg);
    if (is_copied && tree_fits_poly_uint64_p(TYPE_SIZE_UNIT(type))) {
        poly_uint64 size = tree_to_poly_uint64(TYPE_SIZE_UNIT(type));
        memory->copies.safe_push(
            {constant_lower_bound(size), TYPE_ALIGN_UNIT(type), !size.is_constant()});
        memory->copied.safe_push(value);
    }
    rtx registers = targetm.calls.function_arg(state, arg);
    int partial = registers ? targetm.calls.arg_partial_bytes(state, arg) : 0;
    if (!registers || partial) {
        locate_and_pad_arg_data place = {};
        locate_and_pad_parm(arg.mode, arg.type, registers != NULL_RTX, 0, partial, NULL_TREE,
                            &memory->stack, &place);
        memory->stack.constant += place.size.constant;
    }
    targetm.calls.function_arg_advance(state, arg);
    return is_copied;
}

/* The caller and the callee, of which TYPE is one's, have the same kind of result.  */
static void begin_arguments(argument_memory *memory, tree type)
{
    aarch64_init_cumulative_args(&memory->state, type, NULL_RTX, NULL_TREE, 0, true);
    if (returns_in_memory(current_function_decl) && !targetm.calls.struct_value_rtx(type, false))
        add_argument(memory, NULL_TREE, ptr_type_node, true);
}

static const char *name_of(const predefined_function_abi &abi)
{
    if (const abi_description *convention = convention_of_abi(abi.id()))
        return convention->name;
    return abi.id() == ARM_PCS_SVE ? "SVE" : abi.id() == ARM_PCS_SIMD ? "vector" : "standard";
}

static bool conventions_fit(const gcall *call)
{
    const predefined_function_abi &own = fntype_abi(TREE_TYPE(current_function_decl));
    const predefined_function_abi &callee = fntype_abi(gimple_call_fntype(call));
    bool fit = can_jump_between(own, callee);
    if (!fit)
        error_at(gimple_location(call),
                 "cannot tail-call: the conventions do not fit: the caller follows the %s "
                 "convention, and the callee the %s one",
                 name_of(own), name_of(callee));
    return fit;
}

static bool has_fixed_size(const_tree type)
{
    return type != error_mark_node &&
           (VOID_TYPE_P(type) || tree_fits_poly_uint64_p(TYPE_SIZE_UNIT(type)));
}

static bool has_fixed_sizes(const gcall *call)
{
    bool fixed = has_fixed_size(gimple_call_return_type(call));
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        fixed &= has_fixed_size(TREE_TYPE(gimple_call_arg(call, i)));
    if (!fixed)
        error_at(gimple_location(call),
                 "cannot tail-call: an argument or the result has a variable size");
    return fixed;
}

static bool stack_fits(const argument_memory &needed, const argument_memory &owned,
                       location_t where)
{
    unsigned long wanted = needed.stack.constant.to_constant();
    unsigned long present = owned.stack.constant.to_constant();
    if (wanted > present)
        error_at(where,
                 "cannot tail-call: the callee needs more stack arguments than the caller has: "
                 "%lu bytes against %lu",
                 wanted, present);
    return wanted <= present;
}

static bool find_homes(const argument_memory &needed, const argument_memory &owned,
                       auto_vec<size_t> *homes, location_t where)
{
    for (tree value : needed.copied) {
        const tree *same = std::find(owned.copied.begin(), owned.copied.end(), value);
        homes->safe_push(same == owned.copied.end() ? ABI_NO_COPY : same - owned.copied.begin());
    }
    bool found = abi_reuse_copies(needed.copies.address(), needed.copies.length(),
                                  owned.copies.address(), owned.copies.length(), homes->address());
    if (!found)
        error_at(where, "cannot tail-call: a large argument is passed as the address of a copy, "
                        "and the caller has no such parameter left that can hold it");
    return found;
}

bool plan_tail_call(const gcall *call, tail_call_plan *plan)
{
    if (!conventions_fit(call) || !has_fixed_sizes(call))
        return false;
    argument_memory owned, needed;
    begin_arguments(&owned, TREE_TYPE(current_function_decl));
    for (tree own = DECL_ARGUMENTS(current_function_decl); own; own = DECL_CHAIN(own)) {
        if (error_operand_p(own) || !COMPLETE_TYPE_P(DECL_ARG_TYPE(own)))
            return false; /* The front end has said so.  */
        add_argument(&owned, own, DECL_ARG_TYPE(own), true);
    }

    tree type = gimple_call_fntype(call);
    unsigned count = gimple_call_num_args(call);
    unsigned named = stdarg_p(type) ? type_num_arguments(type) : count;
    auto_vec<unsigned> copied;
    begin_arguments(&needed, type);
    for (unsigned i = 0; i < count; i++)
        if (tree value = gimple_call_arg(call, i);
            add_argument(&needed, value, TREE_TYPE(value), i < named))
            copied.safe_push(i);

    auto_vec<size_t> homes;
    if (!stack_fits(needed, owned, gimple_location(call)) ||
        !find_homes(needed, owned, &homes, gimple_location(call)))
        return false;
    plan->homes.safe_grow_cleared(count);
    for (unsigned i = 0; i < copied.length(); i++)
        plan->homes[copied[i]] = owned.copied[homes[i]];
    plan->overwrites_parameters = !copied.is_empty() || maybe_ne(needed.stack.constant, 0);
    return true;
}
