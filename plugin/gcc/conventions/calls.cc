/* Prepares a function's calls for expansion.

   A call through a cast becomes indirect.  GCC would take its arguments from the type of the call,
   and the registers that it destroys from the callee's declaration.

   A function that relies on x9 to x15 is reached through the global offset table if another module
   may define it.  The lazy resolver destroys those registers, and gold ignores the mark that asks
   for early binding.  */
#include "gcc/gcc.h"
#include "gimple.h"
#include "gimple-iterator.h"
#include "gimple-walk.h"
#include "ssa.h"
#include "attribs.h"
#include "fold-const.h"

#include "gcc/conventions/attributes.h"

/* The count of words may be too high: it does not ask which arguments go in vector registers.  */
bool fears_lazy_binding(const_tree type)
{
    const abi_description *convention = convention_of_type(type);
    if (!convention || !convention->moves_arguments || !prototype_p(type))
        return convention;
    unsigned words = 1; /* The result's address.  */
    for (tree link = TYPE_ARG_TYPES(type); link && link != void_list_node; link = TREE_CHAIN(link))
        words += IN_RANGE(int_size_in_bytes(TREE_VALUE(link)), 0, UNITS_PER_WORD) ? 1 : 2;
    return words > ABI_WORDS_SAFE_FROM_RESOLVER;
}

static tree operand_with(const char *constraint, tree value)
{
    return build_tree_list(
        build_tree_list(NULL_TREE, build_string(strlen(constraint) + 1, constraint)), value);
}

/* The target has no way to use the table in position-dependent code.  */
static gimple *build_table_load(tree pointer, tree address)
{
    vec<tree, va_gc> *outputs = nullptr, *inputs = nullptr;
    vec_safe_push(outputs, operand_with("=r", pointer));
    vec_safe_push(inputs, operand_with("S", address));
    const char *text = TARGET_ILP32 ? "adrp\t%x0, :got:%1\n\tldr\t%w0, [%x0, :got_lo12:%1]"
                                    : "adrp\t%0, :got:%1\n\tldr\t%0, [%0, :got_lo12:%1]";
    return SSA_NAME_DEF_STMT(pointer) =
               gimple_build_asm_vec(text, inputs, outputs, nullptr, nullptr);
}

/* Replaces *ADDRESS, which is that of a function that is used as a TYPE, by a pointer that LOADS
   sets.  */
static void load_address(tree *address, const_tree type, gimple_seq *loads)
{
    tree function = TREE_OPERAND(*address, 0), pointer = make_ssa_name(TREE_TYPE(*address));
    bool by_table = !flag_pic && fears_lazy_binding(type) && !targetm.binds_local_p(function);
    gimple_seq_add_stmt(loads, by_table ? build_table_load(pointer, *address)
                                        : gimple_build_assign(pointer, *address));
    *address = pointer;
}

/* An address that position-dependent code computes itself is that of a lazy stub.  */
static void avoid_stub(tree *address, gimple_seq *loads)
{
    tree object = TREE_CODE(*address) == ADDR_EXPR ? TREE_OPERAND(*address, 0) : NULL_TREE;
    if (!flag_pic && object && TREE_CODE(object) == FUNCTION_DECL &&
        fears_lazy_binding(TREE_TYPE(object)) && !targetm.binds_local_p(object))
        load_address(address, TREE_TYPE(object), loads);
}

static tree visit_operand(tree *operand, int *descend, void *walk)
{
    *descend = TREE_CODE(*operand) != ADDR_EXPR;
    avoid_stub(operand, static_cast<gimple_seq *>(static_cast<walk_stmt_info *>(walk)->info));
    return NULL_TREE;
}

static void prepare_call(gcall *call, gimple_seq *loads)
{
    tree callee = gimple_call_fndecl(call), type = gimple_call_fntype(call);
    if (!callee)
        return;
    if (fears_lazy_binding(type) && !lookup_attribute("noplt", DECL_ATTRIBUTES(callee)))
        DECL_ATTRIBUTES(callee) =
            tree_cons(get_identifier("noplt"), NULL_TREE, DECL_ATTRIBUTES(callee));
    if (convention_of_type(type) == convention_of_type(TREE_TYPE(callee)))
        return;
    /* The declaration no longer speaks for the call.  */
    int flags = gimple_call_flags(call);
    gimple_call_set_nothrow(call, flags & ECF_NOTHROW);
    gimple_call_set_fntype(call, build_type_variant(type, false, flags & ECF_NORETURN));
    gimple_call_set_fndecl(call, callee);
    load_address(gimple_call_fn_ptr(call), type, loads);
}

static void prepare_statement(gimple_stmt_iterator *at)
{
    gimple *statement = gsi_stmt(*at);
    gimple_seq loads = nullptr;
    if (gcall *call = dyn_cast<gcall *>(statement); call && !gimple_call_internal_p(call)) {
        refuse_misused_call(call);
        prepare_call(call, &loads);
    }
    walk_stmt_info walk = {};
    walk.info = &loads;
    if (!flag_pic && !is_gimple_debug(statement) && gimple_code(statement) != GIMPLE_ASM)
        walk_gimple_op(statement, visit_operand, &walk);
    if (!loads)
        return;
    gimple_seq_set_location(loads, gimple_location(statement));
    gsi_insert_seq_before(at, loads, GSI_SAME_STMT);
    update_stmt(statement);
}

void calls_prepare(void)
{
    gimple_seq on_entry = nullptr;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
            for (unsigned i = 0; i < gimple_phi_num_args(at.phi()); i++) {
                tree value = gimple_phi_arg_def(at.phi(), i);
                avoid_stub(&value, &on_entry);
                SET_PHI_ARG_DEF(at.phi(), i, value);
            }
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            prepare_statement(&at);
    }
    if (on_entry)
        gsi_insert_seq_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), on_entry);
}
