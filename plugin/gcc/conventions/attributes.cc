/* Makes each convention an attribute of function types, with an entry in GCC's table of ABIs.  */
#include "gcc/gcc.h"
#include "stringpool.h"
#include "attribs.h"
#include "cgraph.h"
#include "plugin.h"

#include "gcc/conventions/attributes.h"
#include "gcc/conventions/tail_calls.h"
#include "gcc/target/hooks.h"

/* The target counts its ABIs from the other end of the table.  */
constexpr unsigned FIRST_ID = NUM_ABI_IDS - ABI_CONVENTIONS;
static_assert(FIRST_ID > ARM_PCS_UNKNOWN);

static struct {
    decltype(targetm.calls.fntype_abi) fntype_abi;
    decltype(targetm.comp_type_attributes) comp_type_attributes;
    decltype(targetm.function_ok_for_sibcall) function_ok_for_sibcall;
    decltype(targetm.asm_out.can_output_mi_thunk) can_output_mi_thunk;
    decltype(attribute_spec::handler) handle_vector_pcs;
} stock;

/* The compiler, or an earlier plugin, has this attribute already.  */
static bool is_foreign[ABI_CONVENTIONS];

const abi_description *convention_of_abi(unsigned id)
{
    return id >= FIRST_ID ? &abi_descriptions[id - FIRST_ID] : nullptr;
}

const abi_description *convention_of_type(const_tree function_type)
{
    if (FUNC_OR_METHOD_TYPE_P(function_type))
        for (unsigned i = 0; i < ABI_CONVENTIONS; i++)
            if (!is_foreign[i] &&
                lookup_attribute(abi_descriptions[i].name, TYPE_ATTRIBUTES(function_type)))
                return &abi_descriptions[i];
    return nullptr;
}

HARD_REG_SET hard_registers(abi_registers registers, unsigned first)
{
    HARD_REG_SET set = {};
    for (; registers; registers &= registers - 1)
        SET_HARD_REG_BIT(set, first + __builtin_ctz(registers));
    return set;
}

/* Each choice of extensions has a table of its own, so entries are made when first needed.  A fixed
   register is never saved, and stays as the standard convention has it.  */
static const predefined_function_abi &abi_of(const abi_description *convention)
{
    unsigned id = FIRST_ID + (convention - abi_descriptions);
    predefined_function_abi &abi = function_abis[id];
    if (!abi.initialized_p()) {
        HARD_REG_SET kept = hard_registers(convention->general_kept, R0_REGNUM) |
                            hard_registers(convention->vector_kept, V0_REGNUM);
        HARD_REG_SET usual = default_function_abi.full_reg_clobbers();
        HARD_REG_SET chosen = reg_class_contents[POINTER_AND_FP_REGS] & ~fixed_reg_set;
        abi.initialize(id, (chosen & ~kept) | (usual & ~chosen));
    }
    return abi;
}

static void report_conflict(const char *attribute, const char *other)
{
    error("%qs and %qs attributes are not compatible", attribute, other);
}

/* Diagnoses CONVENTION on a function of TYPE, if the target has another in mind for that.  */
static bool conflicts_with_target(const abi_description *convention, const_tree type)
{
    unsigned id = stock.fntype_abi(type).id();
    if (id == ARM_PCS_SVE)
        error("the %qs attribute cannot be applied to an SVE function type", convention->name);
    else if (id != ARM_PCS_AAPCS64)
        report_conflict(convention->name, "aarch64_vector_pcs");
    return id != ARM_PCS_AAPCS64;
}

static tree handle_convention(tree *type, tree name, tree, int, bool *refused)
{
    const abi_description *convention = abi_descriptions, *earlier = convention_of_type(*type);
    while (!is_attribute_p(convention->name, name))
        convention++;
    *refused = true;
    if (earlier && earlier != convention)
        report_conflict(convention->name, earlier->name);
    else if (stdarg_p(*type))
        error("the %qs attribute cannot be applied to a variadic function type", convention->name);
    else
        *refused = conflicts_with_target(convention, *type);
    linking_note_use();
    return NULL_TREE;
}

/* The target's own handler would crash on an ABI that it does not know.  */
static tree handle_vector_pcs(tree *type, tree name, tree arguments, int flags, bool *refused)
{
    const abi_description *convention = convention_of_type(*type);
    if (!convention)
        return stock.handle_vector_pcs(type, name, arguments, flags, refused);
    report_conflict(IDENTIFIER_POINTER(name), convention->name);
    *refused = true;
    return NULL_TREE;
}

static void register_attributes(void *, void *)
{
    static attribute_spec specs[ABI_CONVENTIONS];
    for (unsigned i = 0; i < ABI_CONVENTIONS; i++) {
        specs[i].name = abi_descriptions[i].name;
        specs[i].type_required = specs[i].function_type_required = true;
        specs[i].affects_type_identity = true;
        specs[i].handler = handle_convention;
        is_foreign[i] = lookup_attribute_spec(get_identifier(specs[i].name));
        if (!is_foreign[i])
            register_attribute(&specs[i]);
    }
}

/* A conflict can arise after the declaration: a structure that is completed later may hold SVE
   vectors, and OpenMP makes vector clones.  */
static const predefined_function_abi &fntype_abi_hook(const_tree type)
{
    const abi_description *convention = convention_of_type(type);
    const predefined_function_abi &usual = stock.fntype_abi(type);
    if (convention && usual.id() == ARM_PCS_AAPCS64)
        return abi_of(convention);
    if (convention && !seen_error())
        conflicts_with_target(convention, type);
    return usual;
}

static int compare_type_attributes(const_tree a, const_tree b)
{
    return convention_of_type(a) == convention_of_type(b) ? stock.comp_type_attributes(a, b) : 0;
}

static bool is_vector_abi(unsigned id)
{
    return id != ARM_PCS_AAPCS64 && !convention_of_abi(id);
}

/* The target wants both ABIs to be the same.  It is enough that the callee keeps all that our own
   caller expects.  */
bool can_jump_between(const predefined_function_abi &caller, const predefined_function_abi &callee)
{
    if (is_vector_abi(caller.id()) || is_vector_abi(callee.id()))
        return caller.id() == callee.id();
    return hard_reg_set_subset_p(callee.full_reg_clobbers(), caller.full_reg_clobbers());
}

static bool allows_sibcall(tree decl, tree call)
{
    const predefined_function_abi *own = crtl->abi, *callee = &expr_callee_abi(call).base_abi();
    if (can_jump_between(*own, *callee))
        crtl->abi = callee;
    bool allowed = stock.function_ok_for_sibcall(decl, call);
    crtl->abi = own;
    return allowed;
}

/* The target's thunks look for `this` in x0 and destroy x12 and x13.  Refused, a thunk is compiled
   like any other function.  That also lets it carry the mark of a guaranteed tail call.  */
static bool can_write_thunk(const_tree thunk, HOST_WIDE_INT delta, HOST_WIDE_INT offset,
                            const_tree function)
{
    cgraph_node *target = cgraph_node::get(function);
    return !convention_of_type(TREE_TYPE(function)) &&
           !(target && has_marked_calls(target->ultimate_alias_target()->decl)) &&
           stock.can_output_mi_thunk(thunk, delta, offset, function);
}

void conventions_install(const char *plugin_name)
{
    stock.fntype_abi = replace_hook(targetm.calls.fntype_abi, fntype_abi_hook);
    stock.comp_type_attributes =
        replace_hook(targetm.comp_type_attributes, compare_type_attributes);
    stock.function_ok_for_sibcall = replace_hook(targetm.function_ok_for_sibcall, allows_sibcall);
    stock.can_output_mi_thunk = replace_hook(targetm.asm_out.can_output_mi_thunk, can_write_thunk);
    edit_target_attributes([](attribute_spec *spec) {
        if (!strcmp(spec->name, "aarch64_vector_pcs"))
            stock.handle_vector_pcs = replace_hook(spec->handler, handle_vector_pcs);
    });
    register_callback(plugin_name, PLUGIN_ATTRIBUTES, register_attributes, nullptr);
    arguments_install(plugin_name);
    prologues_install();
    linking_install(plugin_name);
    merging_install(plugin_name);
    misuse_install(plugin_name);
    zeroing_install();
    tail_lowering_install(plugin_name);
    tail_guards_install(plugin_name);
    tail_expansion_install();
    tail_proof_install(plugin_name);
}
