/* Spells expressions for the core.  Only an operation that DWARF can do is spelt.  The result of any
   other is untracked, and gets a name of its own if something reads it.  */
#include "gcc/gcc.h"

#include "gcc/target/aliasing.h"
#include "gcc/target/hidden.h"
#include "gcc/vartrack/vartrack.h"

static_assert(+VT_REGS == +V31_REGNUM + 1 && +VT_STACK_POINTER == +SP_REGNUM &&
              NUM_MACHINE_MODES <= 1 << 12);

unsigned tracked_bits(machine_mode mode)
{
    unsigned size;
    if (!GET_MODE_SIZE(mode).is_constant(&size) || size > VT_MOST_BYTES ||
        GET_MODE_CLASS(mode) == MODE_CC || (VECTOR_MODE_P(mode) && aarch64_sve_mode_p(mode)))
        return 0;
    return size * BITS_PER_UNIT;
}

machine_mode piece_mode(const_rtx reg)
{
    machine_mode mode = GET_MODE(reg);
    unsigned bits;
    if (REG_NREGS(reg) == 1)
        return mode;
    if (aarch64_sve_mode_p(mode) || !GET_MODE_BITSIZE(mode).is_constant(&bits))
        return BLKmode;
    return int_mode_for_size(bits / REG_NREGS(reg), 0).else_blk();
}

static bool spell(tracking *t, rtx x, machine_mode mode);

static bool spell_number(tracking *t, poly_int64 number, unsigned bits)
{
    add_token(t, VT_NUMBER, bits, uint32_t(number.coeffs[1]), 0, number.coeffs[0]);
    return number.coeffs[1] == int32_t(number.coeffs[1]);
}

static void add_operation(tracking *t, operation_shape shape, unsigned count, vt_rule rule)
{
    uint64_t label;
    memcpy(&label, &shape, sizeof label);
    add_token(t, VT_APPLY, tracked_bits(machine_mode(shape.mode)), count, rule, label);
}

static bool add_offset(tracking *t, machine_mode mode, poly_int64 offset)
{
    if (known_eq(offset, 0))
        return true;
    bool fits = spell_number(t, offset, tracked_bits(mode));
    add_operation(t, {PLUS, mode, mode, mode, VOIDmode}, 2, VT_ADD);
    return fits;
}

static void add_low_part(tracking *t, machine_mode mode, machine_mode whole)
{
    if (tracked_bits(mode) != tracked_bits(whole))
        add_token(t, VT_PART, tracked_bits(mode), subreg_lowpart_offset(mode, whole).coeffs[0],
                  true);
}

static bool spell_frame_address(tracking *t, poly_int64 offset)
{
    add_token(t, VT_LEAF, 0, 0, VT_FRAME);
    return add_offset(t, Pmode, offset);
}

static bool spell_register(tracking *t, const_rtx reg)
{
    if (REGNO(reg) == ARG_POINTER_REGNUM || REGNO(reg) == FRAME_POINTER_REGNUM)
        return GET_MODE(reg) == Pmode && spell_frame_address(t, soft_pointer_offset(REGNO(reg)));
    unsigned bits = END_REGNO(reg) <= VT_REGS ? tracked_bits(piece_mode(reg)) : 0;
    for (unsigned regno = REGNO(reg); regno < END_REGNO(reg); regno++)
        add_token(t, VT_READ, bits, regno);
    for (unsigned i = 1; i < REG_NREGS(reg); i++)
        add_token(t, VT_CONCAT);
    return bits;
}

static bool spell_address(tracking *t, rtx mem, poly_int64 offset)
{
    rtx address = XEXP(mem, 0);
    machine_mode mode = GET_MODE(address) == VOIDmode ? machine_mode(Pmode) : GET_MODE(address);
    rtx_code code = GET_CODE(address);
    if (code == PRE_INC || code == PRE_DEC)
        offset += (code == PRE_INC ? 1 : -1) * poly_int64(GET_MODE_SIZE(GET_MODE(mem)));
    if (GET_RTX_CLASS(code) == RTX_AUTOINC)
        address = XEXP(address, code == PRE_MODIFY);
    return spell(t, address, mode) && add_offset(t, mode, offset);
}

static bool spell_load(tracking *t, rtx mem, machine_mode mode, poly_int64 offset, bool is_private)
{
    if (MEM_VOLATILE_P(mem) || !tracked_bits(mode) || !spell_address(t, mem, offset))
        return false;
    if (MEM_READONLY_P(mem) && !is_private)
        add_operation(t, {MEM, mode, get_address_mode(mem), VOIDmode, VOIDmode}, 1, VT_OPAQUE);
    else
        add_token(t, VT_LOAD, tracked_bits(mode), 0, is_private, uintptr_t(mem));
    return true;
}

/* A literal is known by its address in the compiler, so all copies of a symbol go by one.  */
static rtx first_copy(tracking *t, rtx symbol)
{
    rtx &first = t->symbols.get_or_insert(XSTR(symbol, 0));
    return first = first && GET_MODE(first) == GET_MODE(symbol) ? first : symbol;
}

static bool spell_literal(tracking *t, rtx x, machine_mode mode)
{
    bool is_external = SYMBOL_REF_P(x) && SYMBOL_REF_EXTERNAL_P(x) &&
                       !(SYMBOL_REF_DECL(x) && targetm.binds_local_p(SYMBOL_REF_DECL(x)));
    add_token(t, VT_LEAF, tracked_bits(mode), 0, is_external ? VT_EXTERNAL : VT_LITERAL,
              uintptr_t(x));
    return tracked_bits(mode) && !(SYMBOL_REF_P(x) && SYMBOL_REF_TLS_MODEL(x));
}

/* X is a register, or memory at one.  */
static bool spell_entry_value(tracking *t, const_rtx x)
{
    const_rtx reg = MEM_P(x) ? XEXP(x, 0) : x;
    operation_shape shape = {GET_CODE(x), GET_MODE(x), GET_MODE(reg), REGNO(reg), 0};
    uint64_t label;
    memcpy(&label, &shape, sizeof label);
    add_token(t, VT_LEAF, tracked_bits(GET_MODE(x)), 0, VT_ENTRY, label);
    return tracked_bits(GET_MODE(x)) && REGNO(reg) < VT_REGS && REG_NREGS(reg) == 1;
}

static bool is_arithmetic(machine_mode mode)
{
    return SCALAR_INT_MODE_P(mode)
               ? tracked_bits(mode)
               : (mode == SFmode || mode == DFmode || mode == TFmode) && !flag_rounding_math;
}

static vt_rule rule_for(rtx_code code, machine_mode mode)
{
    if (code == ZERO_EXTEND || code == SIGN_EXTEND)
        return code == ZERO_EXTEND ? VT_ZERO_EXTEND : VT_SIGN_EXTEND;
    switch (SCALAR_INT_MODE_P(mode) && tracked_bits(mode) <= 64 ? code : UNKNOWN) {
    case PLUS:
        return VT_ADD;
    case MINUS:
        return VT_SUBTRACT;
    case MULT:
        return VT_MULTIPLY;
    case NEG:
        return VT_NEGATE;
    case AND:
        return VT_AND;
    case IOR:
        return VT_OR;
    case ASHIFT:
        return VT_SHIFT_LEFT;
    case ASHIFTRT:
        return VT_SHIFT_RIGHT_SIGNED;
    default:
        return GET_RTX_CLASS(code) == RTX_COMM_ARITH ? VT_COMMUTATIVE : VT_OPAQUE;
    }
}

/* CONSTANTS is the mode of an operand that has none.  */
static bool spell_operation(tracking *t, rtx x, machine_mode mode, machine_mode constants)
{
    machine_mode modes[3] = {VOIDmode, VOIDmode, VOIDmode};
    unsigned count = GET_RTX_LENGTH(GET_CODE(x));
    for (unsigned i = 0; i < count; i++) {
        rtx operand = XEXP(x, i);
        modes[i] = GET_MODE(operand) == VOIDmode ? constants : GET_MODE(operand);
        if (GET_CODE(x) == IF_THEN_ELSE && i == 0)
            modes[i] = COMPARISON_P(operand) ? word_mode : VOIDmode;
        if (!is_arithmetic(modes[i]) || !spell(t, operand, modes[i]))
            return false;
    }
    add_operation(t, {GET_CODE(x), mode, modes[0], modes[1], modes[2]}, count,
                  rule_for(GET_CODE(x), mode));
    return is_arithmetic(mode);
}

static bool spell_comparison(tracking *t, rtx x, machine_mode mode)
{
    machine_mode operands = GET_MODE(XEXP(x, GET_MODE(XEXP(x, 0)) == VOIDmode));
    if (!SCALAR_INT_MODE_P(mode) || tracked_bits(mode) > 64 ||
        !spell_operation(t, x, word_mode, operands))
        return false;
    add_low_part(t, mode, word_mode);
    return true;
}

/* What lies above a narrower value may be anything, and so may be 0.  */
static bool spell_part(tracking *t, rtx x)
{
    rtx whole = XEXP(x, 0);
    machine_mode mode = GET_MODE(x), from = GET_MODE(whole);
    if (!tracked_bits(mode) || from == VOIDmode || !spell(t, whole, from))
        return false;
    if (GET_CODE(x) == TRUNCATE)
        add_low_part(t, mode, from);
    else if (paradoxical_subreg_p(x))
        add_operation(t, {ZERO_EXTEND, mode, from, VOIDmode, VOIDmode}, 1, VT_ZERO_EXTEND);
    else
        add_token(t, VT_PART, tracked_bits(mode), SUBREG_BYTE(x).coeffs[0], subreg_lowpart_p(x));
    bool is_integer = SCALAR_INT_MODE_P(mode) && SCALAR_INT_MODE_P(from);
    return is_integer || (SUBREG_P(x) && !paradoxical_subreg_p(x) && SUBREG_BYTE(x).is_constant());
}

/* As two shifts, since GCC's DWARF writer takes a field's size in bits for one in bytes.  */
static bool spell_field(tracking *t, rtx x)
{
    machine_mode mode = GET_MODE(x);
    unsigned bits = tracked_bits(mode);
    if (!SCALAR_INT_MODE_P(mode) || bits > 64 || GET_MODE(XEXP(x, 0)) != mode ||
        !CONST_INT_P(XEXP(x, 1)) || !CONST_INT_P(XEXP(x, 2)) ||
        UINTVAL(XEXP(x, 1)) + UINTVAL(XEXP(x, 2)) > bits || !spell(t, XEXP(x, 0), mode))
        return false;
    rtx_code down = GET_CODE(x) == ZERO_EXTRACT ? LSHIFTRT : ASHIFTRT;
    spell_number(t, bits - INTVAL(XEXP(x, 1)) - INTVAL(XEXP(x, 2)), bits);
    add_operation(t, {ASHIFT, mode, mode, mode, VOIDmode}, 2, VT_SHIFT_LEFT);
    spell_number(t, bits - INTVAL(XEXP(x, 1)), bits);
    add_operation(t, {down, mode, mode, mode, VOIDmode}, 2, rule_for(down, mode));
    return true;
}

static bool spell_pieces(tracking *t, rtx x)
{
    unsigned count = 0, bits = 0;
    bool is_spelt = true;
    each_part(x, [&](rtx *part) {
        machine_mode mode = GET_MODE(*part);
        if (mode == VOIDmode && GET_CODE(x) == CONCAT && COMPLEX_MODE_P(GET_MODE(x)))
            mode = GET_MODE_INNER(GET_MODE(x));
        is_spelt = is_spelt && tracked_bits(mode) && spell(t, *part, mode);
        bits += tracked_bits(mode);
        count++;
    });
    while (--count)
        add_token(t, VT_CONCAT);
    /* GCC gives a vector that is made of shorter ones too many pieces.  */
    return is_spelt && (!VECTOR_MODE_P(GET_MODE(x)) || bits == tracked_bits(GET_MODE(x)));
}

/* False if X cannot be spelt, and then the tokens mean nothing.  */
static bool spell(tracking *t, rtx x, machine_mode mode)
{
    switch (GET_CODE(x)) {
    case REG:
        return spell_register(t, x);
    case MEM:
        return spell_load(t, x, GET_MODE(x), 0, is_spill_slot(x));
    case DEBUG_EXPR:
        add_token(t, VT_READ, 0, place_of(t, DEBUG_EXPR_TREE_DECL(x)));
        return true;
    case CONST_INT:
    case CONST_POLY_INT:
        if (tracked_bits(mode) > 64)
            return CONST_INT_P(x) && spell_literal(t, x, mode);
        return tracked_bits(mode) && spell_number(t, rtx_to_poly_int64(x), tracked_bits(mode));
    case DEBUG_IMPLICIT_PTR:
        widen_scope(t, DEBUG_IMPLICIT_PTR_DECL(x));
        [[fallthrough]];
    case CONST_WIDE_INT:
    case CONST_DOUBLE:
    case CONST_VECTOR:
    case CONST_STRING:
    case DEBUG_PARAMETER_REF:
        return spell_literal(t, x, mode);
    case SYMBOL_REF:
        if (rtx anchored = from_first_anchor(x))
            return spell(t, anchored, mode);
        return spell_literal(t, first_copy(t, x), mode);
    case ENTRY_VALUE:
        return spell_entry_value(t, ENTRY_VALUE_EXP(x));
    case CONST:
    case LO_SUM:
        x = XEXP(x, GET_CODE(x) == LO_SUM);
        return GET_MODE(x) == mode && spell(t, x, mode);
    case SUBREG:
    case TRUNCATE:
        return spell_part(t, x);
    case CONCAT:
    case CONCATN:
        return spell_pieces(t, x);
    case ZERO_EXTRACT:
    case SIGN_EXTRACT:
        return spell_field(t, x);

    case EQ:
    case NE:
    case LT:
    case LE:
    case GT:
    case GE:
    case LTU:
    case LEU:
    case GTU:
    case GEU:
        return spell_comparison(t, x, mode);
    case ROTATE:
    case ROTATERT:
    case ASHIFT:
    case ASHIFTRT:
    case LSHIFTRT:
    case PLUS:
    case MINUS:
    case MULT:
    case DIV:
    case UDIV:
    case MOD:
    case UMOD:
    case AND:
    case IOR:
    case XOR:
    case SMIN:
    case SMAX:
    case UMIN:
    case UMAX:
    case IF_THEN_ELSE:
        return spell_operation(t, x, mode, mode);
    case NEG:
    case NOT:
    case ABS:
    case CLZ:
    case CTZ:
    case FFS:
    case POPCOUNT:
    case PARITY:
    case BSWAP:
    case ZERO_EXTEND:
    case SIGN_EXTEND:
    case FLOAT_EXTEND:
    case FLOAT_TRUNCATE:
    case FLOAT:
    case UNSIGNED_FLOAT:
    case FIX:
    case UNSIGNED_FIX:
        return spell_operation(t, x, mode, VOIDmode);
    default:
        return false;
    }
}

template <typename speller> static void push(tracking *t, speller spelling)
{
    uint32_t n_tokens = t->fn.tokens.len;
    if (!spelling()) {
        t->fn.tokens.len = n_tokens;
        add_token(t, VT_UNTRACKED);
    }
}

void push_value(tracking *t, rtx x, machine_mode mode)
{
    machine_mode own = GET_MODE(x) == VOIDmode ? mode : GET_MODE(x);
    push(t, [&] {
        if (!spell(t, x, own))
            return false;
        if (own == mode || known_eq(GET_MODE_SIZE(own), GET_MODE_SIZE(mode)))
            return true;
        if (!tracked_bits(mode) || tracked_bits(mode) > tracked_bits(own))
            return false;
        add_low_part(t, mode, own);
        return SCALAR_INT_MODE_P(own);
    });
}

void push_address(tracking *t, rtx mem, poly_int64 offset)
{
    push(t, [&] { return spell_address(t, mem, offset); });
}

void push_load(tracking *t, rtx mem, machine_mode mode, poly_int64 offset, bool is_private)
{
    push(t, [&] { return spell_load(t, mem, mode, offset, is_private); });
}

void push_entry_value(tracking *t, const_rtx x)
{
    push(t, [&] { return spell_entry_value(t, x); });
}

void push_frame_address(tracking *t, poly_int64 offset)
{
    push(t, [&] { return spell_frame_address(t, offset); });
}
