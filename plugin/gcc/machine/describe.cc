/* Describes one instruction in the machine model's terms.  */
#include "gcc/gcc.h"

#include "gcc/machine/session.h"
#include "gcc/target/hidden.h"

static_assert(FIRST_PSEUDO_REGISTER <= MC_REGS && V0_REGNUM == +MC_GENERAL_REGS &&
              CC_REGNUM == +MC_FLAGS && SP_REGNUM == +MC_STACK_POINTER);

mc_regs model_set(const_hard_reg_set set)
{
    return mc_without_uppers(set.elts[0] | mc_regs(set.elts[1]) << 64);
}

unsigned model_bits(machine_mode mode)
{
    if (SCALAR_INT_MODE_P(mode) || SCALAR_FLOAT_MODE_P(mode) ||
        (VECTOR_MODE_P(mode) && !aarch64_sve_mode_p(mode)) || COMPLEX_MODE_P(mode))
        return GET_MODE_BITSIZE(mode).to_constant();
    return MC_WHOLE;
}

struct describer {
    mc_insn *d;
    unsigned n_accesses;
    bool has_odd_access; /* It has no single base with constant offsets.  */
};

static mc_regs registers_of(const_rtx reg)
{
    return (mc_bit(REG_NREGS(reg)) - 1) << REGNO(reg);
}

static void add_source(mc_insn *d, mc_reg reg, unsigned bits)
{
    for (unsigned i = 0; i < d->n_sources; i++)
        if (d->sources[i].reg == reg) {
            d->sources[i].bits = MAX(d->sources[i].bits, bits);
            return;
        }
    if (d->n_sources < MC_MAX_SOURCES)
        d->sources[d->n_sources++] = {reg, uint16_t(bits)};
    else
        d->pinned |= mc_bit(reg);
}

/* A value in more general registers than a pair is moved piece by piece, with rules of its own.  */
static void pin_tuple(mc_insn *d, const_rtx reg)
{
    d->pinned |= REG_NREGS(reg) > 2 && mc_is_general(REGNO(reg)) ? ~mc_regs(0) : registers_of(reg);
}

static void read_register(mc_insn *d, const_rtx reg)
{
    unsigned bits = model_bits(GET_MODE(reg));
    d->reads |= bits > 32 ? mc_with_uppers(registers_of(reg)) : registers_of(reg);
    if (REG_NREGS(reg) > 1)
        pin_tuple(d, reg);
    else if (REGNO(reg) < MC_DATA_REGS)
        add_source(d, REGNO(reg), bits);
}

static void write_register(mc_insn *d, const_rtx reg)
{
    d->writes |= mc_with_uppers(registers_of(reg));
    d->kills |= mc_with_uppers(registers_of(reg));
    if (REG_NREGS(reg) > 1)
        pin_tuple(d, reg);
}

static void pin_all_in(mc_insn *d, const_rtx x)
{
    each_expression(x, [d](rtx part) { d->pinned |= REG_P(part) ? registers_of(part) : 0; });
}

static void read_expression(describer *r, rtx x);

/* Gives the base of ADDRESS and fills in the rest of ACCESS, or gives null.  */
static rtx split_address(rtx address, mc_access *access)
{
    rtx_code code = GET_CODE(address);
    if (code == REG)
        return address;
    if (code != PLUS && GET_RTX_CLASS(code) != RTX_AUTOINC)
        return nullptr;
    bool is_sized = code != PLUS && code != PRE_MODIFY && code != POST_MODIFY;
    rtx number = is_sized ? nullptr : code == PLUS ? XEXP(address, 1) : XEXP(XEXP(address, 1), 1);
    if (!REG_P(XEXP(address, 0)) ||
        (number && (!CONST_INT_P(number) || !IN_RANGE(INTVAL(number), -(1 << 24), 1 << 24))))
        return nullptr;
    int32_t amount = number                                ? INTVAL(number)
                     : code == PRE_DEC || code == POST_DEC ? -access->size
                                                           : access->size;
    bool is_post = code == POST_INC || code == POST_DEC || code == POST_MODIFY;
    access->offset = is_post ? 0 : amount;
    access->step = code == PLUS ? 0 : amount;
    access->write_back = code == PLUS ? MC_NO_WRITE_BACK : is_post ? MC_POST_INDEX : MC_PRE_INDEX;
    return XEXP(address, 0);
}

/* The accesses of one instruction count as one if they make one run of bytes.  */
static bool add_access(mc_access *all, const mc_access &one)
{
    if (all->base != one.base || all->write_back || one.write_back ||
        one.offset > all->offset + all->size || all->offset > one.offset + one.size)
        return false;
    int32_t end = MAX(all->offset + all->size, one.offset + one.size);
    all->offset = MIN(all->offset, one.offset);
    all->size = end - all->offset;
    return true;
}

static void access_memory(describer *r, rtx mem, unsigned trait)
{
    mc_insn *d = r->d;
    rtx address = XEXP(mem, 0);
    unsigned bits = model_bits(GET_MODE(mem));
    mc_access access = {MC_NO_REG, MC_NO_WRITE_BACK, uint16_t(bits == MC_WHOLE ? 0 : bits / 8), 0,
                        0};
    d->traits |= trait;
    if (MEM_VOLATILE_P(mem) || GET_CODE(address) == SCRATCH)
        d->traits |= MC_FENCE;
    if (GET_RTX_CLASS(GET_CODE(address)) == RTX_AUTOINC) {
        write_register(d, XEXP(address, 0));
        d->modified |= registers_of(XEXP(address, 0));
    }
    rtx base = access.size ? split_address(address, &access) : nullptr;
    if (base && mc_is_general(REGNO(base)))
        access.base = REGNO(base);
    if (!r->n_accesses++)
        d->access = access;
    else if (!add_access(&d->access, access))
        access.base = MC_NO_REG;
    if (access.base != MC_NO_REG)
        d->reads |= mc_with_uppers(mc_bit(access.base));
    else {
        r->has_odd_access = true;
        read_expression(r, address);
    }
}

static void read_expression(describer *r, rtx x)
{
    switch (GET_CODE(x)) {
    case REG:
        return read_register(r->d, x);
    case MEM:
        return access_memory(r, x, MC_READS_MEMORY);
    case CALL:
        return read_expression(r, XEXP(XEXP(x, 0), 0));
    case SUBREG:
        pin_all_in(r->d, x);
        break;
    case ASM_OPERANDS:
    case ASM_INPUT:
        r->d->pinned = UINT64_MAX;
        r->d->traits |= MEM_VOLATILE_P(x) || GET_CODE(x) == ASM_INPUT ? MC_BARRIER : 0;
        break;
    case UNSPEC_VOLATILE:
    case TRAP_IF:
        r->d->pinned = UINT64_MAX;
        r->d->traits |= MC_BARRIER;
        break;
    case UNSPEC:
        /* It ties the frame's accesses to the stack pointer, and makes no pointer.  */
        r->d->traits |= XINT(x, 1) == UNSPEC_PRLG_STK ? MC_UNWINDS : 0;
        break;
    default:
        if (CONSTANT_P(x))
            return;
    }
    each_part(x, [r](rtx *part) { read_expression(r, *part); });
}

static void write_place(describer *r, rtx place)
{
    mc_insn *d = r->d;
    if (REG_P(place))
        write_register(d, place);
    else if (MEM_P(place))
        access_memory(r, place, MC_WRITES_MEMORY);
    else if (GET_CODE(place) == PARALLEL || GET_CODE(place) == EXPR_LIST) {
        pin_all_in(d, place);
        each_part(place, [r](rtx *part) { write_place(r, *part); });
    } else if (GET_CODE(place) == ZERO_EXTRACT || GET_CODE(place) == STRICT_LOW_PART ||
               SUBREG_P(place)) {
        read_expression(r, place);
        rtx whole = XEXP(place, 0);
        d->modified |= REG_P(whole) ? registers_of(whole) : 0;
        write_place(r, whole);
    }
}

static void read_statement(describer *r, rtx x)
{
    mc_insn *d = r->d;
    switch (GET_CODE(x)) {
    case PARALLEL:
        return each_part(x, [r](rtx *part) { read_statement(r, *part); });
    case SET:
        read_expression(r, SET_SRC(x));
        return write_place(r, SET_DEST(x));
    case CLOBBER:
    case USE:
        pin_all_in(d, x);
        d->traits |= MEM_P(XEXP(x, 0)) ? MC_FENCE : 0;
        return GET_CODE(x) == USE ? read_expression(r, XEXP(x, 0)) : write_place(r, XEXP(x, 0));
    case PREFETCH:
        d->traits |= MC_FENCE;
        return read_expression(r, x);
    default:
        d->traits |= GET_CODE(x) == ASM_OPERANDS ? MC_FENCE : MC_BARRIER;
        return read_expression(r, x);
    }
}

static void read_call(const machine_session *s, describer *r, rtx_insn *insn)
{
    mc_insn *d = r->d;
    d->traits |= MC_CALLS | MC_BARRIER;
    for (rtx link = CALL_INSN_FUNCTION_USAGE(insn); link; link = XEXP(link, 1))
        if (GET_CODE(XEXP(link, 0)) != SET)
            read_statement(r, XEXP(link, 0));
    function_abi abi = insn_callee_abi(insn);
    d->kills |= mc_with_uppers(model_set(abi.full_reg_clobbers()));
    d->writes |= d->kills | mc_with_uppers(model_set(abi.full_and_partial_reg_clobbers()));
    if (find_reg_note(insn, REG_SETJMP, nullptr) || may_switch_streaming_mode())
        d->writes |= mc_with_uppers(~s->fn.reserved & (mc_bit(FIRST_PSEUDO_REGISTER) - 1));
    /* The callee leaves for us, so it must find what our caller will, but for the result.  */
    MC_EACH (reg, SIBLING_CALL_P(insn) ? mc_without_uppers(s->fn.live_at_exit) : 0)
        if (!mc_has(d->kills, reg) || !targetm.calls.function_value_regno_p(reg)) {
            d->reads |= mc_with_uppers(mc_bit(reg));
            d->pinned |= mc_bit(reg);
        }
}

static bool is_general(const_rtx x)
{
    return REG_P(x) && mc_is_general(REGNO(x)) && REG_NREGS(x) == 1;
}

static bool is_data(const_rtx x)
{
    return REG_P(x) && REGNO(x) < MC_DATA_REGS && REG_NREGS(x) == 1;
}

static bool is_plain(const_rtx x)
{
    return is_general(x) || CONST_INT_P(x);
}

static uint64_t low_bits(const_rtx number, unsigned bits)
{
    return bits < 64 ? UINTVAL(number) & ((uint64_t(1) << bits) - 1) : UINTVAL(number);
}

/* 0 if X is no number.  */
static uint8_t number_width(const_rtx x, unsigned bits)
{
    return CONST_INT_P(x) ? floor_log2(low_bits(x, bits)) + 1 : 0;
}

static bool is_selection(const_rtx x)
{
    if (GET_CODE(x) != IF_THEN_ELSE || !COMPARISON_P(XEXP(x, 0)))
        return false;
    const_rtx tested = XEXP(XEXP(x, 0), 0);
    return REG_P(tested) && REGNO(tested) == CC_REGNUM && is_plain(XEXP(x, 1)) &&
           is_plain(XEXP(x, 2));
}

/* For X as an integer of BITS.  */
static mc_bound bound_of(const_rtx x, uint8_t bits)
{
    mc_bound any = {mc_bound::MC_BOUND_FIXED, bits, 0};
    rtx_code code = GET_CODE(x);
    if (code == CONST_INT)
        return {any.rule, number_width(x, bits), 0};
    if (is_general(x))
        return {mc_bound::MC_BOUND_MIN, bits, 0};
    if (code == ZERO_EXTEND && SCALAR_INT_MODE_P(GET_MODE(XEXP(x, 0))))
        return bound_of(XEXP(x, 0), model_bits(GET_MODE(XEXP(x, 0))));
    if (COMPARISON_P(x))
        return {any.rule, 1, 0};
    if (code == ZERO_EXTRACT && CONST_INT_P(XEXP(x, 1)))
        return {any.rule, uint8_t(MIN(UINTVAL(XEXP(x, 1)), bits)), 0};
    if (is_selection(x))
        return {mc_bound::MC_BOUND_MAX, bits,
                MAX(number_width(XEXP(x, 1), bits), number_width(XEXP(x, 2), bits))};
    if (!BINARY_P(x))
        return any;
    const_rtx second = XEXP(x, 1);
    bool are_plain = is_plain(XEXP(x, 0)) && is_plain(second);
    uint8_t width = number_width(second, bits);
    if (code == AND)
        return {are_plain ? mc_bound::MC_BOUND_MIN : any.rule, CONST_INT_P(second) ? width : bits,
                0};
    if (code == LSHIFTRT && CONST_INT_P(second) && UINTVAL(second) < bits)
        return {any.rule, uint8_t(bits - INTVAL(second)), 0};
    if ((code == IOR || code == XOR) && are_plain)
        return {mc_bound::MC_BOUND_MAX, bits, width};
    if (code == PLUS && are_plain)
        return {mc_bound::MC_BOUND_SUM, bits, uint8_t(width + 1)};
    return any;
}

static bool is_single_access(const_rtx x)
{
    return MEM_P(x) && model_bits(GET_MODE(x)) <= 128;
}

static bool is_local(const_rtx mem)
{
    tree object = MEM_EXPR(mem) ? get_base_address(MEM_EXPR(mem)) : NULL_TREE;
    return object && (object == get_spill_slot_decl(false) ||
                      (VAR_P(object) && auto_var_in_fn_p(object, current_function_decl)));
}

/* Only into a general register of 32 bits or more.  */
static mc_operation integer_operation(mc_insn *d, rtx source)
{
    rtx_code code = GET_CODE(source);
    if (code == ZERO_EXTEND || code == SIGN_EXTEND) {
        mc_operation operation = is_general(XEXP(source, 0))         ? MC_EXTEND
                                 : is_single_access(XEXP(source, 0)) ? MC_LOAD
                                                                     : MC_OPAQUE;
        d->traits |= operation != MC_OPAQUE && code == SIGN_EXTEND ? MC_SIGNED : 0;
        return operation;
    }
    if (is_selection(source))
        return MC_SELECT;
    if (!BINARY_P(source) || !is_general(XEXP(source, 0)))
        return MC_OPAQUE;
    rtx second = XEXP(source, 1);
    if (code == MINUS && is_general(second) && d->n_sources == 2)
        return MC_SUBTRACT;
    if (!CONST_INT_P(second))
        return MC_OPAQUE;
    d->amount = INTVAL(second);
    if (code == PLUS)
        return MC_ADD;
    if (code != AND || (d->amount != 0xff && d->amount != 0xffff && d->amount != 0xffffffff))
        return MC_OPAQUE;
    d->sources[0].bits = number_width(second, 64);
    d->reads = mc_without_uppers(d->reads);
    return MC_EXTEND;
}

static mc_operation comparison(mc_insn *d, rtx dest, rtx source)
{
    if (GET_CODE(source) != COMPARE || !is_data(XEXP(source, 0)))
        return MC_OPAQUE;
    rtx second = XEXP(source, 1);
    machine_mode mode = GET_MODE(XEXP(source, 0));
    if (is_data(second) ? d->n_sources != 2 : !CONST_INT_P(second) && second != CONST0_RTX(mode))
        return MC_OPAQUE;
    d->dest = MC_FLAGS;
    d->bits = (GET_MODE(dest) - CCmode) * 256 + model_bits(mode);
    d->amount = CONST_INT_P(second) ? INTVAL(second) : 0;
    return MC_COMPARE;
}

static mc_operation operation_of(mc_insn *d, rtx dest, rtx source)
{
    if (is_single_access(dest) &&
        (is_data(source) || (source == CONST0_RTX(GET_MODE(dest)) && d->access.size <= 8))) {
        d->traits |= d->access.base == MC_STACK_POINTER && is_local(dest) ? MC_LOCAL : 0;
        return MC_STORE;
    }
    if (REG_P(dest) && REGNO(dest) == CC_REGNUM)
        return comparison(d, dest, source);
    if (!is_data(dest))
        return MC_OPAQUE;
    if (is_data(source))
        return mc_same_bank(REGNO(source), REGNO(dest)) ? MC_COPY : MC_OPAQUE;
    if (is_single_access(source))
        return MC_LOAD;
    if (CONST_INT_P(source) && is_general(dest)) {
        d->amount = low_bits(source, d->bits);
        return MC_NUMBER;
    }
    if (CONSTANT_P(source)) {
        bool is_page = GET_CODE(source) == HIGH;
        d->amount = intptr_t(is_page ? XEXP(source, 0) : source) + is_page;
        return MC_CONSTANT;
    }
    if (GET_CODE(source) == VEC_DUPLICATE && is_data(XEXP(source, 0)))
        return MC_BROADCAST;
    bool is_word = GET_MODE(dest) == SImode || GET_MODE(dest) == DImode;
    return is_general(dest) && is_word ? integer_operation(d, source) : MC_OPAQUE;
}

static void classify(mc_insn *d, rtx set)
{
    rtx dest = SET_DEST(set), source = SET_SRC(set);
    if (is_data(dest)) {
        d->dest = REGNO(dest);
        d->bits = model_bits(GET_MODE(dest));
    }
    if (is_general(dest) && (d->bits == 64 || clears_upper_bits(dest, source))) {
        d->bound.limit = d->bits;
        if (!(d->traits & MC_FENCE) && SCALAR_INT_MODE_P(GET_MODE(dest)))
            d->bound = bound_of(source, d->bits);
    }
    if (!(d->traits & MC_STAYS))
        d->operation = operation_of(d, dest, source);
}

static void classify_pair(mc_insn *d, rtx pattern)
{
    if (XVECLEN(pattern, 0) != 2 || d->access.base == MC_NO_REG || d->traits & MC_STAYS)
        return;
    for (int i = 0; i < 2; i++) {
        rtx set = XVECEXP(pattern, 0, i);
        if (GET_CODE(set) != SET || !is_data(SET_DEST(set)) || !MEM_P(SET_SRC(set)))
            return;
        d->paired[i] = REGNO(SET_DEST(set));
    }
    d->operation = MC_LOAD_PAIR;
}

/* What follows from the registers that it writes, and from the kind of instruction that it is.  */
static void find_traits(const machine_session *s, rtx_insn *insn, mc_insn *d)
{
    mc_regs reserved = s->fn.reserved;
    rtx_code code = GET_CODE(PATTERN(insn));
    if (!CALL_P(insn)) {
        d->traits |= d->writes & reserved || code == USE || code == CLOBBER ? MC_STAYS : 0;
        d->traits |= mc_has(d->writes, MC_STACK_POINTER) ? MC_FENCE : 0;
        d->traits |=
            mc_has(d->writes, MC_FRAME_POINTER) || RTX_FRAME_RELATED_P(insn) ? MC_UNWINDS : 0;
    }
    if (cfun->can_throw_non_call_exceptions && !CALL_P(insn) && insn_could_throw_p(insn)) {
        d->traits |= MC_BARRIER;
        d->pinned = UINT64_MAX;
        /* Its handler finds the registers as they were.  */
        d->reads |= can_throw_internal(insn) ? d->writes : 0;
    }
    if (JUMP_P(insn))
        d->traits |= MC_BARRIER | (d->pinned == UINT64_MAX ? 0 : MC_JUMPS);
    if (d->traits & MC_UNWINDS || d->writes & reserved & ~(CALL_P(insn) ? d->writes : 0))
        d->pinned = UINT64_MAX;
    if (d->traits & MC_BARRIER && !(d->traits & MC_JUMPS)) {
        d->writes |= mc_with_uppers(reserved & ~mc_bit(MC_STACK_POINTER)) | mc_bit(MC_FLAGS);
        if (NONJUMP_INSN_P(insn))
            d->writes |= mc_with_uppers(model_set(hidden_clobbers(insn)));
    }
    d->traits |= d->traits & MC_BARRIER ? MC_FENCE : 0;
    d->traits |= d->traits & (MC_FENCE | MC_UNWINDS) ? MC_STAYS : 0;
    d->pinned |= (d->reads | d->kills) & reserved & ~(CALL_P(insn) ? d->kills : 0);
}

void machine_describe(machine_session *s, insn_id id)
{
    mc_insn *d = mc_at(&s->fn, id), fresh = {};
    fresh.prev = d->prev;
    fresh.next = d->next;
    fresh.block = d->block;
    fresh.live_after = d->live_after;
    fresh.dest = fresh.access.base = MC_NO_REG;
    fresh.bound.limit = 64;
    *d = fresh;

    rtx_insn *insn = s->rtl.at[id];
    rtx pattern = PATTERN(insn);
    if (is_self_copy(pattern) && !RTX_FRAME_RELATED_P(insn))
        return;
    describer r = {d, 0, false};
    read_statement(&r, pattern);
    if (CALL_P(insn))
        read_call(s, &r, insn);
    find_traits(s, insn, d);
    if (d->access.base != MC_NO_REG && (r.has_odd_access || d->traits & MC_FENCE)) {
        add_source(d, d->access.base, 64);
        d->access.base = MC_NO_REG;
    }
    if (GET_CODE(pattern) == SET && !(d->traits & MC_BARRIER))
        classify(d, pattern);
    else if (GET_CODE(pattern) == PARALLEL)
        classify_pair(d, pattern);
    s->fn.used |= d->kills;
}
