/* What expressions mean, for the proof of locations.  It shares nothing with the pass's reader.
    An operation that it knows nothing of is some function of its operands.  */
#include "gcc/gcc.h"

#include "gcc/check/location_state.h"
#include "gcc/target/aliasing.h"
#include "gcc/target/hidden.h"

unsigned truth_bits(machine_mode mode)
{
    poly_uint16 size = GET_MODE_SIZE(mode);
    bool is_plain =
        size.is_constant() && GET_MODE_CLASS(mode) != MODE_CC && !aarch64_sve_mode_p(mode);
    return is_plain ? 8 * size.to_constant() : 0;
}

static truth_rule rule_of(rtx_code code, machine_mode mode)
{
    static const std::pair<rtx_code, truth_rule> rules[] = {{PLUS, TRUTH_ADD},
                                                            {MINUS, TRUTH_SUBTRACT},
                                                            {MULT, TRUTH_MULTIPLY},
                                                            {NEG, TRUTH_NEGATE},
                                                            {AND, TRUTH_AND},
                                                            {IOR, TRUTH_OR},
                                                            {ASHIFT, TRUTH_SHIFT_LEFT},
                                                            {ASHIFTRT, TRUTH_SHIFT_RIGHT_SIGNED},
                                                            {ZERO_EXTEND, TRUTH_ZERO_EXTEND},
                                                            {SIGN_EXTEND, TRUTH_SIGN_EXTEND}};
    for (const auto &rule : rules)
        if (rule.first == code && SCALAR_INT_MODE_P(mode))
            return rule.second;
    return GET_RTX_CLASS(code) == RTX_COMM_ARITH ? TRUTH_COMMUTATIVE : TRUTH_OPAQUE;
}

truth meaning_of_operation(location_state *s, rtx_code code, machine_mode mode, machine_mode first,
                           const truth *operands, unsigned count)
{
    /* A load is the same in any mode of its size.  */
    uint64_t label = code;
    if (code != MEM)
        label |= uint64_t(mode) << 16 | uint64_t(FLOAT_MODE_P(first) ? first : VOIDmode) << 32;
    return truth_apply(&s->all, rule_of(code, mode), label, truth_bits(mode), operands, count);
}

static truth in_frame(location_state *s, unsigned soft_pointer)
{
    poly_int64 own, arguments;
    INITIAL_ELIMINATION_OFFSET(soft_pointer, HARD_FRAME_POINTER_REGNUM, own);
    INITIAL_ELIMINATION_OFFSET(ARG_POINTER_REGNUM, HARD_FRAME_POINTER_REGNUM, arguments);
    return truth_plus(s->all.frame, s->number(own - arguments));
}

static unsigned bits_per_register(const_rtx reg)
{
    return truth_bits(GET_MODE(reg)) / REG_NREGS(reg);
}

static truth from_registers(location_state *s, const truth *registers, const_rtx reg)
{
    if (END_REGNO(reg) > VT_REGS)
        return {};
    truth value = {};
    for (unsigned regno = END_REGNO(reg); regno-- > REGNO(reg);) {
        truth own = truth_low(&s->all, registers[regno], bits_per_register(reg));
        value = regno + 1 == END_REGNO(reg) ? own : truth_pair(&s->all, own, value);
    }
    return value;
}

truth address_of(location_state *s, const_rtx mem)
{
    const_rtx address = XEXP(mem, 0);
    uint64_t size = s->number(GET_MODE_SIZE(GET_MODE(mem)));
    switch (GET_CODE(address)) {
    case PRE_INC:
    case PRE_DEC:
        return truth_plus(meaning_of(s, XEXP(address, 0), Pmode),
                          GET_CODE(address) == PRE_INC ? size : -size);
    case PRE_MODIFY:
        return meaning_of(s, XEXP(address, 1), Pmode);
    case POST_INC:
    case POST_DEC:
    case POST_MODIFY:
        return meaning_of(s, XEXP(address, 0), Pmode);
    default:
        return meaning_of(s, address, Pmode);
    }
}

int64_t slot_key(truth address, unsigned size)
{
    return int64_t(address.number + (BYTES_BIG_ENDIAN ? size : 0));
}

void witness(location_state *s, truth address, unsigned size)
{
    if (address.term == s->all.frame.term)
        s->witnessed.add(slot_key(address, size));
}

truth load_part(location_state *s, const_rtx mem, unsigned offset, unsigned bits)
{
    truth address = truth_plus(address_of(s, mem), offset);
    if (is_spill_slot(mem))
        witness(s, address, bits / 8);
    if (MEM_VOLATILE_P(mem) || !bits)
        return {};
    if (MEM_READONLY_P(mem) && !is_spill_slot(mem))
        return meaning_of_operation(s, MEM, int_mode_for_size(bits, 0).else_blk(), VOIDmode,
                                    &address, 1);
    return truth_load(&s->all, address, bits / 8);
}

static truth meaning_of_constant(location_state *s, const_rtx x, machine_mode mode)
{
    unsigned bits = truth_bits(mode);
    poly_int64 number;
    if (bits && bits <= 64 && (CONST_DOUBLE_P(x) || GET_CODE(x) == CONST_VECTOR)) {
        rtx integer =
            lowpart_subreg(int_mode_for_size(bits, 0).require(), const_cast<rtx>(x), mode);
        x = integer ? integer : x;
    }
    if (bits <= 64 && poly_int_rtx_p(x, &number))
        return truth_number(s->number(number), bits);
    uint64_t identity = GET_CODE(x) == CONST_STRING || SYMBOL_REF_P(x) ? uintptr_t(XSTR(x, 0))
                        : CONSTANT_P(x)                                ? uintptr_t(x)
                                                                       : uintptr_t(XTREE(x, 0));
    return truth_apply(&s->all, TRUTH_OPAQUE, identity ^ uint64_t(GET_CODE(x)) << 56, bits, nullptr,
                       0);
}

truth part_of(location_state *s, truth whole, unsigned start, unsigned bits)
{
    truth_form form = truth_form_of(&s->all, whole);
    if (!start && whole.bits == bits)
        return whole;
    if (form.kind != truth_form::TRUTH_PAIR)
        return {};
    return start < form.first.bits ? part_of(s, form.first, start, bits)
                                   : part_of(s, form.second, start - form.first.bits, bits);
}

static truth meaning_of_subreg(location_state *s, const_rtx x)
{
    machine_mode mode = GET_MODE(x), from = GET_MODE(XEXP(x, 0));
    truth whole = meaning_of(s, XEXP(x, 0), from);
    if (paradoxical_subreg_p(x))
        return meaning_of_operation(s, ZERO_EXTEND, mode, from, &whole, 1);
    if (truth_form_of(&s->all, whole).kind == truth_form::TRUTH_PAIR)
        return part_of(s, whole,
                       8 * s->number(SUBREG_P(x) ? poly_uint64(SUBREG_BYTE(x))
                                                 : subreg_lowpart_offset(mode, from)),
                       truth_bits(mode));
    bool is_low = SUBREG_P(x) ? subreg_lowpart_p(x) : SCALAR_INT_MODE_P(mode);
    return is_low ? truth_low(&s->all, whole, truth_bits(mode)) : truth{};
}

static truth meaning_of_pieces(location_state *s, const_rtx x)
{
    int count = GET_CODE(x) == CONCAT ? 2 : XVECLEN(x, 0);
    truth value = {};
    for (int i = count; i--;) {
        const_rtx piece = GET_CODE(x) == CONCAT ? XEXP(x, i) : XVECEXP(x, 0, i);
        truth own = meaning_of(s, piece, GET_MODE_INNER(GET_MODE(x)));
        value = i + 1 == count ? own : truth_pair(&s->all, own, value);
    }
    return value;
}

static truth meaning_of_field(location_state *s, const_rtx x)
{
    machine_mode mode = GET_MODE(x);
    truth size = meaning_of(s, XEXP(x, 1), mode), start = meaning_of(s, XEXP(x, 2), mode);
    if (size.term || start.term || !size.bits || !start.bits || GET_MODE(XEXP(x, 0)) != mode)
        return {};
    uint64_t rest = size.bits - size.number;
    truth operands[] = {meaning_of(s, XEXP(x, 0), mode),
                        truth_number(rest - start.number, size.bits)};
    operands[0] = meaning_of_operation(s, ASHIFT, mode, mode, operands, 2);
    operands[1] = truth_number(rest, size.bits);
    return meaning_of_operation(s, GET_CODE(x) == SIGN_EXTRACT ? ASHIFTRT : LSHIFTRT, mode, mode,
                                operands, 2);
}

static truth meaning_of_entry(location_state *s, const_rtx x)
{
    truth held = from_registers(s, s->on_entry, MEM_P(x) ? XEXP(x, 0) : x);
    return MEM_P(x) ? meaning_of_operation(s, ENTRY_VALUE, GET_MODE(x), VOIDmode, &held, 1) : held;
}

/* True if X shifts or rotates by a count modulo its width, as the machine does in any case.  */
static bool is_reduced_count(const_rtx x)
{
    static const rtx_code shifts[] = {ASHIFT, ASHIFTRT, LSHIFTRT, ROTATE, ROTATERT};
    const_rtx count = XEXP(x, 1);
    return std::count(std::begin(shifts), std::end(shifts), GET_CODE(x)) &&
           GET_CODE(count) == UMOD && CONST_INT_P(XEXP(count, 1)) &&
           UINTVAL(XEXP(count, 1)) == truth_bits(GET_MODE(x));
}

static truth meaning_of_compound(location_state *s, const_rtx x, machine_mode mode)
{
    unsigned count = GET_RTX_LENGTH(GET_CODE(x));
    machine_mode constants = mode;
    if (COMPARISON_P(x))
        constants = GET_MODE(XEXP(x, GET_MODE(XEXP(x, 0)) == VOIDmode));
    truth operands[3];
    if (count > 3 || strspn(GET_RTX_FORMAT(GET_CODE(x)), "e") != count || !count ||
        GET_RTX_CLASS(GET_CODE(x)) == RTX_AUTOINC || GET_RTX_CLASS(GET_CODE(x)) == RTX_EXTRA)
        return {};
    for (unsigned i = 0; i < count; i++) {
        const_rtx operand = XEXP(x, i);
        if (i == 1 && is_reduced_count(x)) {
            operands[i] = meaning_of(s, XEXP(operand, 0), GET_MODE(operand));
            continue;
        }
        operands[i] = GET_CODE(x) == IF_THEN_ELSE && !i && COMPARISON_P(operand)
                          ? meaning_of_compound(s, operand, word_mode)
                          : meaning_of(s, operand, UNARY_P(x) ? VOIDmode : constants);
    }
    machine_mode first = GET_MODE(XEXP(x, 0));
    if (COMPARISON_P(x) && first == CCmode && REG_P(XEXP(x, 0)) && XEXP(x, 1) == const0_rtx)
        std::copy_n(s->compared, 2, operands);
    if (!COMPARISON_P(x) || !SCALAR_INT_MODE_P(mode))
        return meaning_of_operation(s, GET_CODE(x), mode, first, operands, count);
    return truth_low(&s->all,
                     meaning_of_operation(s, GET_CODE(x), word_mode, first, operands, count),
                     truth_bits(mode));
}

truth meaning_of(location_state *s, const_rtx x, machine_mode mode)
{
    mode = GET_MODE(x) == VOIDmode ? mode : GET_MODE(x);
    switch (GET_CODE(x)) {
    case REG:
        if (REGNO(x) == FRAME_POINTER_REGNUM || REGNO(x) == ARG_POINTER_REGNUM)
            return truth_low(&s->all, in_frame(s, REGNO(x)), truth_bits(mode));
        return from_registers(s, s->registers, x);
    case MEM:
        return load_part(s, x, 0, truth_bits(mode));
    case DEBUG_EXPR: {
        uint32_t *index = s->indices.get(DEBUG_EXPR_TREE_DECL(x));
        return index ? s->variable(*index) : truth{};
    }
    case ENTRY_VALUE:
        return meaning_of_entry(s, ENTRY_VALUE_EXP(x));
    case CONST:
        return meaning_of(s, XEXP(x, 0), mode);
    case SYMBOL_REF:
        if (rtx anchored = from_first_anchor(x))
            return meaning_of(s, anchored, mode);
        return meaning_of_constant(s, x, mode);
    case LO_SUM:
        return meaning_of(s, XEXP(x, 1), mode);
    case SUBREG:
    case TRUNCATE:
        return meaning_of_subreg(s, x);
    case CONCAT:
    case CONCATN:
        return meaning_of_pieces(s, x);
    case ZERO_EXTRACT:
    case SIGN_EXTRACT:
        return meaning_of_field(s, x);
    case CONST_STRING:
    case DEBUG_IMPLICIT_PTR:
    case DEBUG_PARAMETER_REF:
        return meaning_of_constant(s, x, mode);
    default:
        return CONSTANT_P(x) ? meaning_of_constant(s, x, mode) : meaning_of_compound(s, x, mode);
    }
}
