/* What expressions, instructions and binds mean, for the proof of locations.  It shares nothing with
   the pass's reader.  An operation that it knows nothing of is some function of its operands.  */
#include "gcc/gcc.h"

#include "gcc/check/location_state.h"
#include "gcc/target/aliasing.h"
#include "gcc/target/hidden.h"

unsigned truth_bits(machine_mode mode)
{
    poly_uint16 size = GET_MODE_SIZE(mode);
    bool is_plain = size.is_constant() && GET_MODE_CLASS(mode) != MODE_CC && !aarch64_sve_mode_p(mode);
    return is_plain ? 8 * size.to_constant() : 0;
}

static truth_rule rule_of(rtx_code code, machine_mode mode)
{
    static const std::pair<rtx_code, truth_rule> rules[] = {
        {PLUS, TRUTH_ADD},          {MINUS, TRUTH_SUBTRACT},
        {MULT, TRUTH_MULTIPLY},     {NEG, TRUTH_NEGATE},
        {AND, TRUTH_AND},           {IOR, TRUTH_OR},
        {ASHIFT, TRUTH_SHIFT_LEFT}, {ASHIFTRT, TRUTH_SHIFT_RIGHT_SIGNED},
        {ZERO_EXTEND, TRUTH_ZERO_EXTEND}, {SIGN_EXTEND, TRUTH_SIGN_EXTEND}};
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

static int64_t slot_key(truth address, unsigned size)
{
    return int64_t(address.number + (BYTES_BIG_ENDIAN ? size : 0));
}

static void witness(location_state *s, truth address, unsigned size)
{
    if (address.term == s->all.frame.term)
        s->witnessed.add(slot_key(address, size));
}

static truth load_part(location_state *s, const_rtx mem, unsigned offset, unsigned bits)
{
    truth address = truth_plus(address_of(s, mem), offset);
    if (is_spill_slot(mem))
        witness(s, address, bits / 8);
    if (MEM_VOLATILE_P(mem) || !bits)
        return {};
    if (MEM_READONLY_P(mem) && !is_spill_slot(mem))
        return meaning_of_operation(s, MEM, int_mode_for_size(bits, 0).else_blk(), VOIDmode, &address,
                                    1);
    return truth_load(&s->all, address, bits / 8);
}

static truth meaning_of_constant(location_state *s, const_rtx x, machine_mode mode)
{
    unsigned bits = truth_bits(mode);
    poly_int64 number;
    if (bits && bits <= 64 && (CONST_DOUBLE_P(x) || GET_CODE(x) == CONST_VECTOR)) {
        rtx integer = lowpart_subreg(int_mode_for_size(bits, 0).require(), const_cast<rtx>(x), mode);
        x = integer ? integer : x;
    }
    if (bits <= 64 && poly_int_rtx_p(x, &number))
        return truth_number(s->number(number), bits);
    uint64_t identity = GET_CODE(x) == CONST_STRING || SYMBOL_REF_P(x) ? uintptr_t(XSTR(x, 0))
                        : CONSTANT_P(x)                                ? uintptr_t(x)
                                                                       : uintptr_t(XTREE(x, 0));
    return truth_apply(&s->all, TRUTH_OPAQUE, identity ^ uint64_t(GET_CODE(x)) << 56, bits, nullptr, 0);
}

static truth part_of(location_state *s, truth whole, unsigned start, unsigned bits)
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
                       8 * s->number(SUBREG_P(x) ? SUBREG_BYTE(x) : subreg_lowpart_offset(mode, from)),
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
    truth operands[] = {meaning_of(s, XEXP(x, 0), mode), truth_number(rest - start.number, size.bits)};
    operands[0] = meaning_of_operation(s, ASHIFT, mode, mode, operands, 2);
    operands[1] = truth_number(rest, size.bits);
    return meaning_of_operation(s, GET_CODE(x) == SIGN_EXTRACT ? ASHIFTRT : LSHIFTRT, mode, mode, operands, 2);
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
    return std::count(std::begin(shifts), std::end(shifts), GET_CODE(x)) && GET_CODE(count) == UMOD &&
           CONST_INT_P(XEXP(count, 1)) && UINTVAL(XEXP(count, 1)) == truth_bits(GET_MODE(x));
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
    return truth_low(&s->all, meaning_of_operation(s, GET_CODE(x), word_mode, first, operands, count),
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

/* Parameters.  */

static bool is_frame_memory(const_rtx x)
{
    poly_int64 offset;
    const_rtx base = x && MEM_P(x) ? strip_offset(XEXP(x, 0), &offset) : nullptr;
    return base == frame_pointer_rtx || base == arg_pointer_rtx;
}

/* VALUE as a variable of MODE has it.  */
static truth fitted(location_state *s, truth value, machine_mode mode)
{
    bool is_wider = truth_bits(mode) && value.bits > truth_bits(mode);
    if (is_wider && truth_form_of(&s->all, value).kind == truth_form::TRUTH_PAIR)
        return part_of(s, value, BYTES_BIG_ENDIAN ? value.bits - truth_bits(mode) : 0, truth_bits(mode));
    return is_wider ? truth_low(&s->all, value, truth_bits(mode)) : value;
}

static truth passed_value(location_state *s, tree parameter, const_rtx incoming)
{
    machine_mode mode = DECL_MODE(parameter);
    if (SCALAR_FLOAT_MODE_P(GET_MODE(incoming)) && SCALAR_FLOAT_MODE_P(mode) && mode != GET_MODE(incoming))
        return {};
    if (is_frame_memory(incoming)) {
        bool is_promoted = SCALAR_INT_MODE_P(mode) && SCALAR_INT_MODE_P(GET_MODE(incoming));
        unsigned offset = is_promoted ? s->number(byte_lowpart_offset(mode, GET_MODE(incoming))) : 0;
        /* Nothing has its address, or it would live there.  */
        witness(s, truth_plus(address_of(s, incoming), offset), truth_bits(mode) / 8);
        return load_part(s, incoming, offset, truth_bits(mode));
    }
    if (MEM_P(incoming))
        return truth_object(&s->all, address_of(s, incoming), 0);
    if (REG_P(incoming) && GET_MODE(incoming) == BLKmode)
        return truth_low(&s->all, s->registers[REGNO(incoming)], BITS_PER_WORD);
    if (GET_CODE(incoming) != PARALLEL) {
        truth value = meaning_of(s, incoming, mode);
        return AGGREGATE_TYPE_P(TREE_TYPE(parameter)) ? value : fitted(s, value, mode);
    }
    truth value = {};
    for (int i = XVECLEN(incoming, 0); i--;) {
        const_rtx reg = XEXP(XVECEXP(incoming, 0, i), 0);
        truth own = reg ? meaning_of(s, reg, VOIDmode) : truth{};
        value = i + 1 == XVECLEN(incoming, 0) ? own : truth_pair(&s->all, own, value);
    }
    return value;
}

void enter_function(location_state *s)
{
    for (tree each = DECL_ARGUMENTS(current_function_decl); each; each = DECL_CHAIN(each)) {
        uint32_t *index = s->indices.get(each);
        rtx incoming = DECL_INCOMING_RTL(each);
        if (index && incoming && !(MEM_P(incoming) && is_frame_memory(DECL_RTL_IF_SET(each))))
            s->assign(*index, passed_value(s, each, incoming));
    }
}

/* Each piece of a parameter that is stored to its home is the object there from then on.  */
static truth after_store(location_state *s, truth value, truth home, truth address, unsigned size)
{
    truth_form form = truth_form_of(&s->all, value);
    if (form.kind == truth_form::TRUTH_PAIR)
        return truth_pair(
            &s->all, after_store(s, form.first, home, address, size),
            after_store(s, form.second, truth_plus(home, form.first.bits / 8), address, size));
    int64_t distance = int64_t(address.number - home.number);
    bool is_hit = distance > -int64_t(size) && distance < value.bits / 8;
    return is_hit && value.bits >= 8 ? truth_object(&s->all, home, value.bits / 8) : value;
}

static void store_to_parameters(location_state *s, truth address, unsigned size)
{
    for (tree each = DECL_ARGUMENTS(current_function_decl); each; each = DECL_CHAIN(each))
        if (uint32_t *index = s->indices.get(each); index && is_frame_memory(DECL_RTL_IF_SET(each)))
            s->assign(*index, after_store(s, s->variable(*index), address_of(s, DECL_RTL(each)),
                                          address, size));
}

/* Instructions.  */

/* One register, or else SIZE bytes of memory.  */
struct pending_write {
    unsigned regno, size;
    truth address, value;
    const_rtx mem;
};

typedef auto_vec<pending_write, 16> pending_writes;

/* The INDEXth of the COUNT equal pieces of SOURCE.  */
static truth piece_of(location_state *s, const_rtx source, machine_mode mode, unsigned index,
                      unsigned count)
{
    unsigned bits = truth_bits(mode) / count;
    if (!source || !bits)
        return {};
    if (MEM_P(source))
        return load_part(s, source, index * bits / 8, bits);
    if (REG_P(source) && REG_NREGS(source) == count && END_REGNO(source) <= VT_REGS)
        return truth_low(&s->all, s->registers[REGNO(source) + index], bits);
    return count == 1 ? meaning_of(s, source, mode) : truth{};
}

static truth inserted(location_state *s, const_rtx field, const_rtx source)
{
    machine_mode mode = GET_MODE(XEXP(field, 0));
    if (!source || !CONST_INT_P(source) || !CONST_INT_P(XEXP(field, 1)) || !CONST_INT_P(XEXP(field, 2)))
        return {};
    unsigned width = INTVAL(XEXP(field, 1)), start = INTVAL(XEXP(field, 2)), bits = truth_bits(mode);
    uint64_t ones = width < 64 ? (uint64_t(1) << width) - 1 : UINT64_MAX;
    truth operands[] = {meaning_of(s, XEXP(field, 0), mode), truth_number(~(ones << start), bits)};
    operands[0] = meaning_of_operation(s, AND, mode, mode, operands, 2);
    operands[1] = truth_number((UINTVAL(source) & ones) << start, bits);
    return meaning_of_operation(s, IOR, mode, mode, operands, 2);
}

static void plan_write(location_state *s, const_rtx target, const_rtx source, pending_writes *writes)
{
    machine_mode mode = GET_MODE(target);
    if (GET_CODE(target) == ZERO_EXTRACT && REG_P(XEXP(target, 0))) {
        writes->safe_push({REGNO(XEXP(target, 0)), 0, {}, inserted(s, target, source), nullptr});
    } else if (REG_P(target)) {
        for (unsigned i = 0; i < REG_NREGS(target); i++)
            writes->safe_push(
                {REGNO(target) + i, 0, {}, piece_of(s, source, mode, i, REG_NREGS(target)), nullptr});
    } else if (MEM_P(target)) {
        unsigned count = source && REG_P(source) ? REG_NREGS(source) : 1;
        unsigned size = s->number(GET_MODE_SIZE(mode)) / count;
        for (unsigned i = 0; i < count; i++)
            writes->safe_push({NO_ID, size, truth_plus(address_of(s, target), i * size),
                               piece_of(s, MEM_VOLATILE_P(target) ? nullptr : source, mode, i, count),
                               target});
    } else if (GET_CODE(target) == PARALLEL) {
        for (int i = 0; i < XVECLEN(target, 0); i++)
            plan_write(s, XEXP(XVECEXP(target, 0, i), 0), nullptr, writes);
    } else if (target != pc_rtx && GET_CODE(target) != SCRATCH)
        plan_write(s, XEXP(target, 0), nullptr, writes);
}

static void write_register(location_state *s, unsigned regno, truth value)
{
    if (regno >= VT_REGS)
        return;
    truth old = s->registers[regno];
    if (regno == SP_REGNUM && !(value.bits && old.bits && value.term == old.term &&
                                int64_t(value.number - old.number) <= 0))
        truth_forget_below(&s->all, value.term == s->all.frame.term ? int64_t(value.number) : INT64_MIN);
    s->registers[regno] = value;
}

static void write_memory(location_state *s, const pending_write &write)
{
    bool is_local = write.address.term == s->all.frame.term && write.size;
    bool is_slot = is_local && s->claimed.contains(slot_key(write.address, write.size));
    bool is_spill = write.mem && is_spill_slot(write.mem);
    if (is_slot)
        s->relied_on.add(slot_key(write.address, write.size));
    if (is_spill)
        witness(s, write.address, write.size);
    truth_store(&s->all, {write.address, is_spill && !is_local ? truth{} : write.value, is_slot || is_spill, write.mem},
                write.size);
    if (is_local)
        store_to_parameters(s, write.address, write.size);
}

static void clobber_by(location_state *s, const function_abi &abi)
{
    for (unsigned regno = 0; regno < VT_REGS; regno++)
        if (abi.clobbers_reg_p(DImode, regno))
            s->registers[regno] = {};
        else if (FP_REGNUM_P(regno) && abi.clobbers_reg_p(TFmode, regno))
            s->registers[regno] = fitted(s, s->registers[regno], DImode);
}

static void run_bind(location_state *s, rtx_insn *insn)
{
    tree decl = INSN_VAR_LOCATION_DECL(insn);
    const_rtx value = INSN_VAR_LOCATION_LOC(insn);
    uint32_t *index = s->indices.get(decl);
    if (index && MEM_P(value) && GET_MODE(value) == BLKmode)
        s->assign(*index, MEM_READONLY_P(value) ? truth_object(&s->all, address_of(s, value), 0) : truth{});
    else if (index)
        s->assign(*index, fitted(s, meaning_of(s, value, DECL_MODE(decl)), DECL_MODE(decl)));
}

static void plan_pattern(location_state *s, rtx_insn *insn, pending_writes *writes)
{
    bool is_uncertain = CALL_P(insn) || (cfun->can_throw_non_call_exceptions && can_throw_internal(insn));
    subrtx_iterator::array_type stack;
    FOR_EACH_SUBRTX (iter, stack, PATTERN(insn), NONCONST) {
        const_rtx x = *iter;
        if (GET_CODE(x) == UNSPEC_VOLATILE)
            writes->safe_push({NO_ID, 0, {}, {}, nullptr});
        if (GET_CODE(x) == CLOBBER && MEM_P(XEXP(x, 0)) && is_idle_asm(insn))
            continue;
        if (GET_CODE(x) == CLOBBER || (GET_CODE(x) == SET && is_uncertain))
            plan_write(s, XEXP(x, 0), nullptr, writes);
        else if (rtx result = GET_CODE(x) == SET ? probe_result(SET_SRC(x)) : NULL_RTX) {
            plan_write(s, SET_DEST(x), result, writes);
            HARD_REG_SET hidden = hidden_clobbers(insn);
            for (unsigned regno = 0; regno < VT_REGS; regno++)
                if (TEST_HARD_REG_BIT(hidden, regno))
                    writes->safe_push({regno, 0, {}, {}, nullptr});
        } else if (GET_CODE(x) == SET)
            for_each_move(x, [&](rtx target, rtx source) { plan_write(s, target, source, writes); });
    }
    struct context {
        location_state *s;
        pending_writes *writes;
        bool is_uncertain;
    } outer = {s, writes, is_uncertain};
    for_each_inc_dec(
        PATTERN(insn),
        [](rtx, rtx, rtx base, rtx from, rtx step, void *data) {
            auto *c = static_cast<context *>(data);
            rtx sum = step ? gen_rtx_PLUS(GET_MODE(base), from, step) : from;
            plan_write(c->s, base, c->is_uncertain ? nullptr : sum, c->writes);
            return 0;
        },
        &outer);
}

static void follow_flags(location_state *s, const rtx_insn *insn)
{
    const_rtx set = PATTERN(insn);
    if (!CALL_P(insn) && !reg_set_p(gen_raw_REG(CCmode, CC_REGNUM), insn))
        return;
    bool compares = GET_CODE(set) == SET && GET_CODE(SET_SRC(set)) == COMPARE &&
                    GET_MODE(SET_DEST(set)) == CCmode;
    machine_mode mode = compares ? GET_MODE(XEXP(SET_SRC(set), 0)) : VOIDmode;
    for (int i = 0; i < 2; i++)
        s->compared[i] = SCALAR_INT_MODE_P(mode) ? meaning_of(s, XEXP(SET_SRC(set), i), mode) : truth{};
}

void run_insn(location_state *s, rtx_insn *insn)
{
    if (DEBUG_BIND_INSN_P(insn))
        return run_bind(s, insn);
    pending_writes writes;
    plan_pattern(s, insn, &writes);
    follow_flags(s, insn);
    if (CALL_P(insn)) {
        for (rtx link = CALL_INSN_FUNCTION_USAGE(insn); link; link = XEXP(link, 1))
            if (GET_CODE(XEXP(link, 0)) == CLOBBER)
                plan_write(s, XEXP(XEXP(link, 0), 0), nullptr, &writes);
        clobber_by(s, insn_callee_abi(insn));
        bool loses_frame = SIBLING_CALL_P(insn) || find_reg_note(insn, REG_SETJMP, NULL_RTX);
        truth_forget_below(&s->all, loses_frame ? INT64_MAX : INT64_MIN);
    }
    /* A store that moves the stack pointer down lands above it, and no pattern does the reverse.  */
    for (unsigned i = writes.length(); i--;)
        if (writes[i].regno == NO_ID)
            write_memory(s, writes[i]);
        else
            write_register(s, writes[i].regno, writes[i].value);
}

void follow_edge(location_state *s, edge in)
{
    if (in->flags & EDGE_EH)
        clobber_by(s, eh_edge_abi);
    else if (in->flags & EDGE_ABNORMAL_CALL)
        for (unsigned regno = 0; regno < VT_REGS; regno++)
            if (regno == SP_REGNUM ? cfun->calls_alloca
                                   : regno != HARD_FRAME_POINTER_REGNUM || !frame_pointer_needed)
                s->registers[regno] = {};
}
