/* Refuses each use of a convention that could not work.  A preserve_most function is also a standard
   one, so whoever has not heard of the attribute may call it.  A preserve_none function is not.  */
#include "gcc/gcc.h"
#include "gimple.h"
#include "cgraph.h"
#include "stringpool.h"
#include "attribs.h"

#include "gcc/internals/internals.h"
#include "gcc/conventions/attributes.h"

static const char *const NONE_NAME = abi_descriptions[ABI_PRESERVE_NONE].name;

static bool is_preserve_none(const_tree type)
{
    return convention_of_type(type) == &abi_descriptions[ABI_PRESERVE_NONE];
}

/* True if the compiler may itself write a call of the function NAME.  */
static bool is_called_implicitly(const char *name)
{
    for (const char *start : {"__cyg_profile_func_", "__stack_chk_", "__cxa_", "__sanitizer_cov_"})
        if (startswith(name, start))
            return true;
    for (const char *whole : {"memcpy", "memmove", "memset", "memcmp", "_mcount"})
        if (!strcmp(name, whole))
            return true;
    const char *spelled = ACONCAT(("__builtin_", name, nullptr));
    for (int code = BUILT_IN_NONE + 1; code < END_BUILTINS; code++)
        if (tree builtin = builtin_decl_implicit(built_in_function(code)))
            if (id_equal(DECL_NAME(builtin), spelled))
                return true;
    return false;
}

/* What FUNCTION is, if that has it called with the standard convention.  Otherwise null.  */
static const char *standard_role(tree function)
{
    const char *symbol =
        targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(function)));
    if (DECL_STATIC_CONSTRUCTOR(function))
        return "a function that runs when the program starts";
    if (DECL_STATIC_DESTRUCTOR(function))
        return "a function that runs when the program ends";
    if (DECL_CXX_DESTRUCTOR_P(function))
        return "a destructor";
    if (!TREE_PUBLIC(function))
        return nullptr;
    if (!strcmp(symbol, "main"))
        return "the main function";
    return DECL_IS_REPLACEABLE_OPERATOR(function) || is_called_implicitly(symbol)
               ? "a function of the run-time library"
               : nullptr;
}

static void refuse_role(tree function, const char *role)
{
    error_at(DECL_SOURCE_LOCATION(function),
             "%qs cannot be applied to %s, which is called with the standard convention", NONE_NAME,
             role);
}

static void check_alias(cgraph_node *node)
{
    cgraph_node *target = node->alias && node->analyzed ? node->get_alias_target() : nullptr;
    if (!target)
        return;
    const abi_description *own = convention_of_type(TREE_TYPE(node->decl));
    const abi_description *real = convention_of_type(TREE_TYPE(target->decl));
    if (lookup_attribute("ifunc", DECL_ATTRIBUTES(node->decl))) {
        if (is_preserve_none(TREE_TYPE(target->decl)))
            refuse_role(target->decl, "the resolver of an indirect function");
    } else if (own != real && (own || real->moves_arguments)) {
        error_at(DECL_SOURCE_LOCATION(node->decl), "only one of %qD and its alias %qD is %qs",
                 target->decl, node->decl, (own ? own : real)->name);
    }
}

static void check_empty_classes(tree type, location_t where)
{
    if (tree empty = is_preserve_none(type) ? disputed_empty_class(type) : NULL_TREE) {
        error_at(where,
                 "%qs cannot pass the empty class %qT here, since versions of Clang disagree",
                 NONE_NAME, empty);
        inform(where, "make it the last parameter, or give it a member");
    }
}

/* Position-dependent data can only hold the address of a stub, which gold binds lazily.  */
static void check_static_address(cgraph_node *node)
{
    tree type = TREE_TYPE(node->decl);
    if (flag_pic || node->definition || !fears_lazy_binding(type) ||
        !driver_has("-fuse-ld=gold'") || driver_has("-static'") ||
        targetm.binds_local_p(node->decl))
        return;
    ipa_ref *use;
    for (unsigned i = 0; node->iterate_referring(i, use); i++)
        if (is_a<varpool_node *>(use->referring))
            error_at(DECL_SOURCE_LOCATION(use->referring->decl),
                     "with gold, the address of the %qs function %qD in static data needs "
                     "%<-fPIE%>, or hidden visibility",
                     convention_of_type(type)->name, node->decl);
}

/* These built-ins know only the standard convention's registers.  */
static void check_forwarding(const gcall *call, tree caller)
{
    bool applies = gimple_call_builtin_p(call, BUILT_IN_APPLY);
    tree callee = applies ? gimple_call_addr_fndecl(gimple_call_arg(call, 0)) : NULL_TREE;
    const abi_description *own = convention_of_type(TREE_TYPE(caller));
    const char *refused = nullptr;
    if (own && gimple_call_builtin_p(call, BUILT_IN_EH_RETURN))
        refused = own->name;
    else if (applies || gimple_call_builtin_p(call, BUILT_IN_APPLY_ARGS))
        refused =
            is_preserve_none(TREE_TYPE(caller)) || (callee && is_preserve_none(TREE_TYPE(callee)))
                ? NONE_NAME
                : nullptr;
    if (refused)
        error_at(gimple_location(call), "%qD cannot be used with %qs", gimple_call_fndecl(call),
                 refused);
}

/* Runs before any function is inlined or cloned, so that each level refuses the same.  */
static void check_unit(void *, void *)
{
    hash_set<tree> seen; /* A C++ constructor or destructor has several nodes.  */
    cgraph_node *node;
    FOR_EACH_FUNCTION(node)
    {
        tree function = node->decl, type = TREE_TYPE(function);
        check_alias(node);
        check_static_address(node);
        for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee)
            if (edge->call_stmt) {
                check_forwarding(edge->call_stmt, function);
                if (!is_preserve_none(TREE_TYPE(edge->callee->decl)))
                    check_empty_classes(gimple_call_fntype(edge->call_stmt),
                                        gimple_location(edge->call_stmt));
            }
        for (cgraph_edge *edge = node->indirect_calls; edge; edge = edge->next_callee)
            if (edge->call_stmt)
                check_empty_classes(gimple_call_fntype(edge->call_stmt),
                                    gimple_location(edge->call_stmt));
        if (!is_preserve_none(type) || seen.add(DECL_ORIGIN(function)))
            continue;
        if (const char *role = standard_role(function))
            refuse_role(function, role);
        if (TREE_PUBLIC(function) || node->address_taken)
            check_empty_classes(type, DECL_SOURCE_LOCATION(function));
    }
}

/* Naming them in -ffixed-REG is the user's word that no callee changes them.  */
static bool reserves_kept_vectors(void)
{
    abi_registers unreserved = abi_descriptions[ABI_PRESERVE_MOST].vector_kept;
    for (const char *name : option_arguments(OPT_ffixed_))
        if (int regno = decode_reg_name(name); FP_REGNUM_P(regno))
            unreserved &= ~(1U << (regno - V0_REGNUM));
    return !unreserved;
}

void refuse_misused_call(const gcall *call)
{
    tree type = gimple_call_fntype(call), callee = gimple_call_fndecl(call);
    const abi_description *convention = convention_of_type(type);
    if (is_preserve_none(type) && !TARGET_FLOAT && !is_preserve_none(TREE_TYPE(cfun->decl)) &&
        !reserves_kept_vectors()) {
        error_at(gimple_location(call),
                 "a function without vector registers cannot call a %qs function, since it could "
                 "not save d8 to d15",
                 NONE_NAME);
        inform(gimple_location(call), "if no callee uses them, reserve each with %<-ffixed-vN%>");
    }
    if (convention && callee && convention != convention_of_type(TREE_TYPE(callee)) &&
        gimple_call_flags(call) & ECF_RETURNS_TWICE)
        error_at(gimple_location(call), "%qD returns twice, and cannot be cast to %qs", callee,
                 convention->name);
}

void misuse_install(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, check_unit, nullptr);
}
