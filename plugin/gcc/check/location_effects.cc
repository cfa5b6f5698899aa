/* What the entry, instructions, binds and edges do, for the proof of locations.  */
#include "gcc/gcc.h"

#include "gcc/check/location_state.h"
#include "gcc/target/aliasing.h"
#include "gcc/target/hidden.h"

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
        return part_of(s, value, BYTES_BIG_ENDIAN ? value.bits - truth_bits(mode) : 0,
                       truth_bits(mode));
    return is_wider ? truth_low(&s->all, value, truth_bits(mode)) : value;
}

static truth passed_value(location_state *s, tree parameter, const_rtx incoming)
{
    machine_mode mode = DECL_MODE(parameter);
    if (SCALAR_FLOAT_MODE_P(GET_MODE(incoming)) && SCALAR_FLOAT_MODE_P(mode) &&
        mode != GET_MODE(incoming))
        return {};
    if (is_frame_memory(incoming)) {
        bool is_promoted = SCALAR_INT_MODE_P(mode) && SCALAR_INT_MODE_P(GET_MODE(incoming));
        unsigned offset =
            is_promoted ? s->number(byte_lowpart_offset(mode, GET_MODE(incoming))) : 0;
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
    if (!source || !CONST_INT_P(source) || !CONST_INT_P(XEXP(field, 1)) ||
        !CONST_INT_P(XEXP(field, 2)))
        return {};
    unsigned width = INTVAL(XEXP(field, 1)), start = INTVAL(XEXP(field, 2)),
             bits = truth_bits(mode);
    uint64_t ones = width < 64 ? (uint64_t(1) << width) - 1 : UINT64_MAX;
    truth operands[] = {meaning_of(s, XEXP(field, 0), mode), truth_number(~(ones << start), bits)};
    operands[0] = meaning_of_operation(s, AND, mode, mode, operands, 2);
    operands[1] = truth_number((UINTVAL(source) & ones) << start, bits);
    return meaning_of_operation(s, IOR, mode, mode, operands, 2);
}

static void plan_write(location_state *s, const_rtx target, const_rtx source,
                       pending_writes *writes)
{
    machine_mode mode = GET_MODE(target);
    if (GET_CODE(target) == ZERO_EXTRACT && REG_P(XEXP(target, 0))) {
        writes->safe_push({REGNO(XEXP(target, 0)), 0, {}, inserted(s, target, source), nullptr});
    } else if (REG_P(target)) {
        for (unsigned i = 0; i < REG_NREGS(target); i++)
            writes->safe_push({REGNO(target) + i,
                               0,
                               {},
                               piece_of(s, source, mode, i, REG_NREGS(target)),
                               nullptr});
    } else if (MEM_P(target)) {
        unsigned count = source && REG_P(source) ? REG_NREGS(source) : 1;
        unsigned size = s->number(GET_MODE_SIZE(mode)) / count;
        for (unsigned i = 0; i < count; i++)
            writes->safe_push(
                {NO_ID, size, truth_plus(address_of(s, target), i * size),
                 piece_of(s, MEM_VOLATILE_P(target) ? nullptr : source, mode, i, count), target});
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
        truth_forget_below(&s->all,
                           value.term == s->all.frame.term ? int64_t(value.number) : INT64_MIN);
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
    truth_store(&s->all,
                {write.address, is_spill && !is_local ? truth{} : write.value, is_slot || is_spill,
                 write.mem},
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
        s->assign(*index,
                  MEM_READONLY_P(value) ? truth_object(&s->all, address_of(s, value), 0) : truth{});
    else if (index)
        s->assign(*index, fitted(s, meaning_of(s, value, DECL_MODE(decl)), DECL_MODE(decl)));
}

static void plan_pattern(location_state *s, rtx_insn *insn, pending_writes *writes)
{
    bool is_uncertain =
        CALL_P(insn) || (cfun->can_throw_non_call_exceptions && can_throw_internal(insn));
    subrtx_iterator::array_type stack;
    FOR_EACH_SUBRTX (iter, stack, PATTERN(insn), NONCONST) {
        const_rtx x = *iter;
        if (GET_CODE(x) == UNSPEC_VOLATILE)
            writes->safe_push({NO_ID, 0, {}, {}, nullptr});
        if (GET_CODE(x) == CLOBBER && MEM_P(XEXP(x, 0)) && is_idle_asm(insn))
            continue;
        if (GET_CODE(x) == CLOBBER || (GET_CODE(x) == SET && is_uncertain))
            plan_write(s, XEXP(x, 0), nullptr, writes);
        else if (rtx result = GET_CODE(x) == SET ? plain_result(SET_SRC(x)) : NULL_RTX) {
            plan_write(s, SET_DEST(x), result, writes);
            HARD_REG_SET hidden = hidden_clobbers(insn);
            for (unsigned regno = 0; regno < VT_REGS; regno++)
                if (TEST_HARD_REG_BIT(hidden, regno))
                    writes->safe_push({regno, 0, {}, {}, nullptr});
        } else if (GET_CODE(x) == SET)
            for_each_move(x,
                          [&](rtx target, rtx source) { plan_write(s, target, source, writes); });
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
        s->compared[i] =
            SCALAR_INT_MODE_P(mode) ? meaning_of(s, XEXP(SET_SRC(set), i), mode) : truth{};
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
