/* Says where the arguments of the two conventions go.  The target classifies each argument and
   places those for vector registers; preserve_none's general registers are the core's choice.  */
#include "gcc/gcc.h"
#include "calls.h"
#include "stor-layout.h"

#include "gcc/internals/internals.h"
#include "gcc/conventions/attributes.h"
#include "gcc/target/hooks.h"

static struct {
    decltype(targetm.calls.function_arg) function_arg;
    decltype(targetm.calls.function_arg_advance) function_arg_advance;
    decltype(targetm.calls.arg_partial_bytes) arg_partial_bytes;
    decltype(targetm.calls.struct_value_rtx) struct_value_rtx;
    decltype(targetm.extra_live_on_entry) extra_live_on_entry;
} stock;

/* An argument of two words may have the first in x15 and the second on the stack.  GCC can pass
   such an argument, but receives one only if the prologue makes room for it, which the target's
   does not.  So while a function is expanded, the second word is a parameter of its own, REST,
   just before the WHOLE.  Its type is like no other.  */
static struct {
    tree whole, rest;
} split;

static bool moves_arguments(const abi_description *convention)
{
    return convention && convention->moves_arguments;
}

/* Under preserve_none, the target's count of general registers holds the set of those taken.  */
static abi_registers *taken_registers(CUMULATIVE_ARGS *state)
{
    return (abi_registers *)&state->aapcs_ncrn;
}

/* Joins that set once split.rest has been passed.  No argument uses this register.  */
constexpr abi_registers REST_PLACED = 1U << SP_REGNUM;

/* STATE as the target may see it.  If arguments move, every general register looks free.  */
static CUMULATIVE_ARGS standard_state(const CUMULATIVE_ARGS *state)
{
    CUMULATIVE_ARGS standard = *state;
    standard.pcs_variant = ARM_PCS_AAPCS64;
    if (moves_arguments(convention_of_abi(state->pcs_variant)))
        standard.aapcs_ncrn = standard.aapcs_nextncrn = 0;
    return standard;
}

static bool is_empty_class(const_tree type)
{
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL && DECL_SIZE(field) &&
            !integer_zerop(DECL_SIZE(field)) && (DECL_NAME(field) || !DECL_BIT_FIELD_TYPE(field)))
            return false;
    return true;
}

/* Clang 19 passes an empty class as a byte, and widens every other small structure.  */
static bool is_narrow(const_tree type)
{
    if (RECORD_OR_UNION_TYPE_P(type))
        return int_size_in_bytes(type) <= UNITS_PER_WORD && is_empty_class(type);
    if (!INTEGRAL_TYPE_P(type) || int_size_in_bytes(type) > 2)
        return false;
    bool is_bit_precise = TREE_CODE(type) != INTEGER_TYPE && TREE_CODE(type) != ENUMERAL_TYPE;
    return !is_bit_precise || TYPE_PRECISION(type) == 1 ||
           TYPE_PRECISION(type) % BITS_PER_UNIT == 0;
}

/* The target puts a floating-point vector of under 8 bytes on the stack, with every integer after
   it.  Clang passes it as an integer.  */
static function_arg_info as_clang_sees(const function_arg_info &arg)
{
    bool is_tiny = arg.type && VECTOR_FLOAT_TYPE_P(arg.type) &&
                   IN_RANGE(int_size_in_bytes(arg.type), 1, UNITS_PER_WORD - 1);
    return is_tiny ? function_arg_info(unsigned_type_node, arg.named) : arg;
}

/* Where the target puts ARG after the arguments in STANDARD.  */
static rtx standard_location(CUMULATIVE_ARGS *standard, const function_arg_info &arg)
{
    function_arg_info seen = as_clang_sees(arg);
    rtx place = stock.function_arg(pack_cumulative_args(standard), seen);
    return place && seen.type != arg.type ? gen_rtx_REG(arg.mode, REGNO(place)) : place;
}

static bool is_rest(const function_arg_info &arg)
{
    return split.rest && arg.type == TREE_TYPE(split.rest);
}

/* Where an argument of preserve_none goes.  */
struct placement {
    rtx standard;   /* Where the target would put it if no general register were taken.  */
    unsigned words; /* For general registers.  */
    abi_place place;
    CUMULATIVE_ARGS next;

    bool is_split() const
    {
        return place.count > 0 && place.count < words;
    }
};

static placement place_argument(const CUMULATIVE_ARGS *state, const function_arg_info &arg)
{
    placement result = {NULL_RTX, 0, {}, *state};
    if (is_rest(arg)) {
        *taken_registers(&result.next) |= REST_PLACED;
        return result;
    }
    CUMULATIVE_ARGS standard = standard_state(state);
    result.standard = standard_location(&standard, arg);
    result.words = standard.aapcs_nextncrn;
    result.place =
        abi_place_argument({result.words, is_narrow(arg.type)}, taken_registers(&result.next));
    result.next.aapcs_nvrn = result.next.aapcs_nextnvrn = standard.aapcs_nextnvrn;
    return result;
}

static rtx hard_register(machine_mode mode, unsigned number, const CUMULATIVE_ARGS *state)
{
    if (fixed_regs[R0_REGNUM + number] && !state->silent_p && !seen_error())
        error("%qs passes an argument in %qs, which is reserved",
              convention_of_abi(state->pcs_variant)->name, reg_names[R0_REGNUM + number]);
    return gen_rtx_REG(mode, R0_REGNUM + number);
}

static rtx general_location(CUMULATIVE_ARGS *state, const placement &where)
{
    machine_mode mode = GET_MODE(where.standard);
    if (where.words == 1 && REG_P(where.standard))
        return hard_register(mode, where.place.registers[0], state);
    bool receives_rest = where.is_split() && *taken_registers(state) & REST_PLACED;
    rtvec parts = rtvec_alloc(where.place.count + receives_rest);
    for (int i = 0; i < GET_NUM_ELEM(parts); i++) {
        machine_mode part_mode =
            where.words == 1 ? GET_MODE(XEXP(XVECEXP(where.standard, 0, 0), 0)) : word_mode;
        rtx part = (unsigned)i < where.place.count
                       ? hard_register(part_mode, where.place.registers[i], state)
                       : gen_rtx_MEM(word_mode, copy_rtx(XEXP(DECL_INCOMING_RTL(split.rest), 0)));
        RTVEC_ELT(parts, i) = gen_rtx_EXPR_LIST(VOIDmode, part, GEN_INT(i * UNITS_PER_WORD));
    }
    return gen_rtx_PARALLEL(mode, parts);
}

/* The code that GCC adds for SME takes x10 to x17 as it likes.  */
static void refuse_sme(const abi_description *convention)
{
    if (!seen_error())
        sorry("%qs together with streaming mode or ZA state", convention->name);
}

/* The constant in MARKER that tells a call instruction about its callee.  */
static rtx &cookie_of(rtx &marker)
{
    return GET_CODE(marker) == PARALLEL ? XVECEXP(marker, 0, 0) : marker;
}

/* What follows the last argument.  The ABI's number is the cookie's top field, which lies at a
   different bit in each version of GCC.  */
static rtx end_marker(const CUMULATIVE_ARGS *state)
{
    if (call_involves_sme(state))
        refuse_sme(convention_of_abi(state->pcs_variant));
    auto marker_for = [&](arm_pcs pcs) {
        CUMULATIVE_ARGS standard = standard_state(state);
        standard.pcs_variant = pcs;
        return stock.function_arg(pack_cumulative_args(&standard), function_arg_info::end_marker());
    };
    static_assert(ARM_PCS_AAPCS64 == 0 && ARM_PCS_SIMD == 1);
    rtx marker = marker_for(ARM_PCS_AAPCS64), next = marker_for(ARM_PCS_SIMD);
    HOST_WIDE_INT base = INTVAL(cookie_of(marker)), unit = INTVAL(cookie_of(next)) - base;
    cookie_of(marker) = GEN_INT(base + unit * state->pcs_variant);
    return marker;
}

static rtx locate_argument(cumulative_args_t packed, const function_arg_info &arg)
{
    CUMULATIVE_ARGS *state = get_cumulative_args(packed);
    const abi_description *convention = convention_of_abi(state->pcs_variant);
    if (!convention)
        return stock.function_arg(packed, arg);
    if (arg.end_marker_p())
        return end_marker(state);
    if (!convention->moves_arguments) {
        CUMULATIVE_ARGS standard = standard_state(state);
        return standard_location(&standard, arg);
    }
    placement where = place_argument(state, arg);
    if (!where.words)
        return where.standard;
    return where.place.count ? general_location(state, where) : NULL_RTX;
}

static void pass_argument(cumulative_args_t packed, const function_arg_info &arg)
{
    CUMULATIVE_ARGS *state = get_cumulative_args(packed);
    arm_pcs pcs = state->pcs_variant;
    const abi_description *convention = convention_of_abi(pcs);
    if (!convention) {
        stock.function_arg_advance(packed, arg);
    } else if (convention->moves_arguments) {
        *state = place_argument(state, arg).next;
    } else {
        state->pcs_variant = ARM_PCS_AAPCS64;
        stock.function_arg_advance(packed, as_clang_sees(arg));
        state->pcs_variant = pcs;
    }
}

static int bytes_in_registers_if_split(cumulative_args_t packed, const function_arg_info &arg)
{
    CUMULATIVE_ARGS *state = get_cumulative_args(packed);
    if (!moves_arguments(convention_of_abi(state->pcs_variant)))
        return stock.arg_partial_bytes(packed, arg);
    bool is_caller = !(*taken_registers(state) & REST_PLACED);
    return is_caller && place_argument(state, arg).is_split() ? UNITS_PER_WORD : 0;
}

/* Null makes the address of the result the first argument.  Only dataflow asks with a declaration,
   and it must not take x8 for an input where the prologue is free to work in it.  */
static rtx result_address(tree function, int incoming)
{
    bool is_decl = function && DECL_P(function);
    tree type = is_decl ? TREE_TYPE(function) : function;
    const abi_description *convention = type ? convention_of_type(type) : nullptr;
    if (moves_arguments(convention) ||
        (convention && is_decl && !aggregate_value_p(TREE_TYPE(type), type)))
        return NULL_RTX;
    return stock.struct_value_rtx(function, incoming);
}

/* The registers that bring the current function arguments, and that GCC does not know to.  */
static HARD_REG_SET unusual_argument_registers(void)
{
    bool moved = moves_arguments(convention_of_abi(crtl->abi->id()));
    return hard_registers(moved ? abi_argument_registers() : 0, R0_REGNUM) & ~fixed_reg_set;
}

static void add_live_on_entry(bitmap live)
{
    stock.extra_live_on_entry(live);
    bitmap_ior_into(live, bitmap_view<HARD_REG_SET>(unusual_argument_registers()));
}

/* The state before the first parameter of a function of TYPE.  */
static CUMULATIVE_ARGS initial_state(tree type, tree function)
{
    CUMULATIVE_ARGS state;
    aarch64_init_cumulative_args(&state, type, NULL_RTX, function, 0, true);
    if (aggregate_value_p(function ? DECL_RESULT(function) : TREE_TYPE(type),
                          function ? function : type))
        state = place_argument(&state, function_arg_info(ptr_type_node, true)).next;
    return state;
}

/* Places a parameter of TYPE, and moves STATE past it.  */
static placement place_parameter(CUMULATIVE_ARGS *state, tree type)
{
    if (RECORD_OR_UNION_TYPE_P(type) && TYPE_TRANSPARENT_AGGR(type))
        type = TREE_TYPE(first_field(type));
    function_arg_info arg(type, true);
    apply_pass_by_reference_rules(state, arg);
    placement where = place_argument(state, arg);
    *state = where.next;
    return where;
}

/* The link to the parameter of FUNCTION that lies partly on the stack, or null.  */
static tree *find_split_parameter(tree function)
{
    CUMULATIVE_ARGS state = initial_state(TREE_TYPE(function), function);
    for (tree *link = &DECL_ARGUMENTS(function); *link; link = &DECL_CHAIN(*link))
        if (place_parameter(&state, DECL_ARG_TYPE(*link)).is_split())
            return link;
    return nullptr;
}

static bool is_passed_empty(const_tree type)
{
    return RECORD_OR_UNION_TYPE_P(type) && !TREE_ADDRESSABLE(type) && int_size_in_bytes(type) > 0 &&
           is_empty_class(type);
}

tree disputed_empty_class(tree type)
{
    if (!VOID_TYPE_P(TREE_TYPE(type)) && !COMPLETE_TYPE_P(TREE_TYPE(type)))
        return NULL_TREE;
    CUMULATIVE_ARGS older = initial_state(type, NULL_TREE), newer = older;
    int stack_difference = 0;
    tree found = NULL_TREE;
    for (tree link = TYPE_ARG_TYPES(type); link && COMPLETE_TYPE_P(TREE_VALUE(link));
         link = TREE_CHAIN(link)) {
        tree own = TREE_VALUE(link), name = TYPE_STUB_DECL(TYPE_MAIN_VARIANT(own));
        bool is_empty = is_passed_empty(own);
        tree words = int_size_in_bytes(own) == 2 * UNITS_PER_WORD ? intTI_type_node : ptr_type_node;
        placement a = place_parameter(&older, is_empty ? char_type_node : own);
        placement b = place_parameter(&newer, is_empty ? words : own);
        bool on_stack = a.place.count < a.words || !a.standard;
        if (is_empty && name && TREE_PUBLIC(name))
            found = own;
        else if (found && !is_empty &&
                 (memcmp(a.place.registers, b.place.registers, sizeof a.place.registers) != 0 ||
                  a.place.count != b.place.count || (on_stack && stack_difference)))
            return found;
        stack_difference += int(a.words - a.place.count) - int(b.words - b.place.count);
    }
    return NULL_TREE;
}

static void add_rest_parameter(tree function)
{
    tree *link = find_split_parameter(function);
    if (!link)
        return;
    tree rest = build_decl(UNKNOWN_LOCATION, PARM_DECL, NULL_TREE,
                           build_distinct_type_copy(long_long_unsigned_type_node));
    DECL_ARG_TYPE(rest) = TREE_TYPE(rest);
    DECL_ARTIFICIAL(rest) = DECL_IGNORED_P(rest) = true;
    DECL_CONTEXT(rest) = function;
    DECL_CHAIN(rest) = *link;
    split = {*link, rest};
    *link = rest;
}

/* What is on record as the way that a parameter came must be all registers.  */
static void remove_rest_parameter(void)
{
    tree *link = &DECL_ARGUMENTS(DECL_CONTEXT(split.rest));
    while (*link != split.rest)
        link = &DECL_CHAIN(*link);
    *link = split.whole;
    rtx group = DECL_INCOMING_RTL(split.whole);
    XVEC(group, 0) = gen_rtvec(1, XVECEXP(group, 0, 0));
    split = {};
}

static void before_pass(void *pass, void *)
{
    tail_calls_finish();
    if (split.rest)
        remove_rest_parameter();
    if (((opt_pass *)pass)->tv_id != TV_EXPAND)
        return;
    set_incoming_alias_bases(unusual_argument_registers());
    const abi_description *convention = convention_of_abi(crtl->abi->id());
    if (convention && function_involves_sme())
        refuse_sme(convention);
    calls_prepare();
    tail_calls_prepare();
    zeroing_prepare(moves_arguments(convention));
    if (moves_arguments(convention))
        add_rest_parameter(current_function_decl);
    tail_calls_add_parameters();
}

void arguments_install(const char *plugin_name)
{
    auto &calls = targetm.calls;
    stock.function_arg = replace_hook(calls.function_arg, locate_argument);
    calls.function_incoming_arg = locate_argument;
    stock.function_arg_advance = replace_hook(calls.function_arg_advance, pass_argument);
    stock.arg_partial_bytes = replace_hook(calls.arg_partial_bytes, bytes_in_registers_if_split);
    stock.struct_value_rtx = replace_hook(calls.struct_value_rtx, result_address);
    stock.extra_live_on_entry = replace_hook(targetm.extra_live_on_entry, add_live_on_entry);
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, before_pass, nullptr);
}
