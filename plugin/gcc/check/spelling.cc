#include "gcc/gcc.h"

#include "gcc/check/spelling.h"
#include "gcc/flow.h"
#include "gcc/passes.h"
#include "gcc/target/hidden.h"

static_assert(FIRST_PSEUDO_REGISTER <= EQ_REGS && V0_REGNUM == +EQ_GENERAL_REGS &&
              SP_REGNUM == +EQ_STACK_POINTER);

struct speller {
    arena *pool;
    spelling result;
    eq_insn *insn;
};

eq_regs spelt_registers(const_hard_reg_set set)
{
    eq_regs result = 0;
    for (unsigned i = 0; i < ARRAY_SIZE(set.elts); i++)
        result |= eq_regs(set.elts[i]) << 64 * i;
    return result & ((eq_regs(1) << FIRST_PSEUDO_REGISTER) - 1);
}

static uint16_t width_of(machine_mode mode)
{
    bool is_sized = mode != VOIDmode && mode != BLKmode && GET_MODE_CLASS(mode) != MODE_CC &&
                    !aarch64_sve_mode_p(mode) && GET_MODE_BITSIZE(mode).is_constant();
    return is_sized ? GET_MODE_BITSIZE(mode).to_constant() : +ALG_WHOLE;
}

static eq_token *add(speller *s, eq_action action, uint16_t bits = 0, uint64_t value = 0)
{
    eq_token *token = VEC_ADD(s->pool, s->result.code.tokens);
    *token = {};
    token->action = action;
    token->bits = bits;
    token->value = value;
    return token;
}

static void add_number(speller *s, uint64_t number)
{
    add(s, EQ_NUMBER, 0, number);
}

static uint64_t label_of(const_rtx x)
{
    return (uint64_t(GET_CODE(x)) + 1) << 32 | GET_MODE(x);
}

static eq_token *add_operation(speller *s, uint64_t label, uint16_t bits, unsigned count,
                               alg_rule rule = ALG_OPAQUE)
{
    eq_token *token = add(s, EQ_APPLY, bits, label);
    token->rule = rule;
    token->count = count;
    return token;
}

static void raise_order(speller *s, eq_order order)
{
    s->insn->order = MAX(s->insn->order, order);
}

static void add_write(speller *s, const_rtx reg, bool clears)
{
    eq_token *token = add(s, EQ_WRITE, width_of(GET_MODE(reg)));
    token->reg = REGNO(reg);
    token->count = REG_NREGS(reg);
    token->flag = clears;
    if (REGNO(reg) == STACK_POINTER_REGNUM || REGNO(reg) == HARD_FRAME_POINTER_REGNUM)
        raise_order(s, REGNO(reg) == STACK_POINTER_REGNUM ? EQ_FENCE : EQ_UNWINDS);
}

static void spell_value(speller *s, const_rtx x);

static void spell_stepped(speller *s, const_rtx mem)
{
    const_rtx address = XEXP(mem, 0);
    rtx_code code = GET_CODE(address);
    if (code == PRE_MODIFY || code == POST_MODIFY)
        return spell_value(s, XEXP(address, 1));
    int64_t size = GET_MODE_SIZE(GET_MODE(mem)).to_constant();
    spell_value(s, XEXP(address, 0));
    add_number(s, code == PRE_INC || code == POST_INC ? size : -size);
    add_operation(s, 0, 64, 2, ALG_ADD);
}

static void spell_address(speller *s, const_rtx mem, bool writes_back = true)
{
    const_rtx address = XEXP(mem, 0);
    rtx_code code = GET_CODE(address);
    if (MEM_VOLATILE_P(mem) || code == SCRATCH)
        raise_order(s, EQ_FENCE);
    if (GET_RTX_CLASS(code) != RTX_AUTOINC)
        return spell_value(s, address);
    if (writes_back) {
        spell_stepped(s, mem);
        add_write(s, XEXP(address, 0), false);
    }
    if (code == PRE_INC || code == PRE_DEC || code == PRE_MODIFY)
        spell_stepped(s, mem);
    else
        spell_value(s, XEXP(address, 0));
}

static void add_access(speller *s, const_rtx mem, bool stores)
{
    eq_token *token =
        add(s, stores ? EQ_STORE : EQ_LOAD, width_of(GET_MODE(mem)), s->result.accesses.len);
    token->flag = !stores && MEM_READONLY_P(mem);
    VEC_PUSH(s->pool, s->result.accesses, {shallow_copy_rtx(mem), stores});
}

static void spell_register(speller *s, const_rtx reg)
{
    bool is_single = REG_NREGS(reg) == 1;
    for (unsigned regno = REGNO(reg); regno < END_REGNO(reg); regno++)
        add(s, EQ_READ, is_single ? width_of(GET_MODE(reg)) : uint16_t(ALG_WHOLE))->reg = regno;
    if (!is_single)
        add_operation(s, label_of(reg), width_of(GET_MODE(reg)), REG_NREGS(reg));
}

static bool is_narrow_integer(machine_mode mode)
{
    return SCALAR_INT_MODE_P(mode) && width_of(mode) <= 64;
}

/* Pushes each field of X, and gives their number.  */
static unsigned spell_fields(speller *s, const_rtx x, bool *is_floating)
{
    unsigned count = 0;
    auto operand = [&](const_rtx part) {
        *is_floating |= FLOAT_MODE_P(GET_MODE(part));
        /* Such a number stands for the same bits as a register would.  */
        if (CONST_INT_P(part) && BINARY_P(x) && is_narrow_integer(GET_MODE(XEXP(x, 0))))
            add_number(s, UINTVAL(part) & GET_MODE_MASK(GET_MODE(XEXP(x, 0))));
        else
            spell_value(s, part);
        count++;
    };
    const char *format = GET_RTX_FORMAT(GET_CODE(x));
    for (int i = 0; format[i]; i++)
        if (format[i] == 'e')
            operand(XEXP(x, i));
        else if (format[i] == 'E')
            for (int k = 0; k < XVECLEN(x, i); k++)
                operand(XVECEXP(x, i, k));
        else if (strchr("isup", format[i])) {
            add_number(s, format[i] == 'i'   ? uint64_t(XINT(x, i))
                          : format[i] == 's' ? uintptr_t(XSTR(x, i))
                          : format[i] == 'u'
                              ? uintptr_t(XEXP(x, i))
                              : SUBREG_BYTE(x).coeffs[0] << 16 | SUBREG_BYTE(x).coeffs[1]);
            count++;
        }
    return count;
}

static alg_rule integer_rule(const_rtx x)
{
    switch (GET_CODE(x)) {
    case PLUS:
        return ALG_ADD;
    case AND:
        return ALG_AND;
    case IOR:
    case XOR:
        return ALG_MERGE;
    case IF_THEN_ELSE:
        return ALG_SELECT;
    default:
        return COMMUTATIVE_ARITH_P(x) ? ALG_COMMUTATIVE : ALG_OPAQUE;
    }
}

/* The most bits that the integer X, which has BITS, can occupy.  */
static uint16_t integer_width(const_rtx x, uint16_t bits)
{
    if (COMPARISON_P(x))
        return 1;
    bool is_field = GET_CODE(x) == ZERO_EXTRACT;
    if ((!is_field && GET_CODE(x) != LSHIFTRT) || !CONST_INT_P(XEXP(x, 1)) ||
        UINTVAL(XEXP(x, 1)) >= bits)
        return bits;
    return is_field ? INTVAL(XEXP(x, 1)) : bits - INTVAL(XEXP(x, 1));
}

/* The outcomes of a comparison for which CODE holds.  0 if it is not about integers.  */
static uint8_t passing_outcomes(rtx_code code)
{
    const uint8_t equal = 1 << EQ_EQUAL, less = 1 << EQ_LESS_BELOW | 1 << EQ_LESS_ABOVE;
    const uint8_t below = 1 << EQ_LESS_BELOW | 1 << EQ_GREATER_BELOW, unequal = equal - 1;
    const std::pair<rtx_code, int> table[] = {{EQ, equal},
                                              {NE, unequal},
                                              {LT, less},
                                              {LE, less | equal},
                                              {LTU, below},
                                              {LEU, below | equal},
                                              {GT, unequal ^ less},
                                              {GE, (unequal ^ less) | equal},
                                              {GTU, unequal ^ below},
                                              {GEU, (unequal ^ below) | equal}};
    for (auto [each, outcomes] : table)
        if (each == code)
            return outcomes;
    return 0;
}

static bool is_first_element(const_rtx x)
{
    if (BYTES_BIG_ENDIAN || VECTOR_MODE_P(GET_MODE(x)) ||
        (!SUBREG_P(x) && GET_CODE(x) != VEC_SELECT))
        return false;
    machine_mode whole = GET_MODE(XEXP(x, 0));
    if (!VECTOR_MODE_P(whole) || GET_MODE_CLASS(whole) == MODE_VECTOR_BOOL ||
        GET_MODE_INNER(whole) != GET_MODE(x))
        return false;
    return SUBREG_P(x) ? known_eq(SUBREG_BYTE(x), 0U) : XVECEXP(XEXP(x, 1), 0, 0) == const0_rtx;
}

static void describe_arithmetic(eq_token *token, const_rtx x)
{
    static const std::pair<rtx_code, eq_arithmetic> table[] = {{PLUS, EQ_ADD},
                                                               {MINUS, EQ_SUBTRACT},
                                                               {MULT, EQ_MULTIPLY},
                                                               {AND, EQ_AND},
                                                               {IOR, EQ_OR},
                                                               {XOR, EQ_XOR},
                                                               {NEG, EQ_NEGATE},
                                                               {NOT, EQ_NOT},
                                                               {ASHIFT, EQ_SHIFT_LEFT},
                                                               {LSHIFTRT, EQ_SHIFT_RIGHT},
                                                               {ASHIFTRT, EQ_SHIFT_RIGHT_SIGNED},
                                                               {HIGH, EQ_PAGE},
                                                               {LO_SUM, EQ_PAGE_SUM}};
    rtx_code code = GET_CODE(x);
    machine_mode mode = GET_MODE(x);
    if (code == COMPARE && mode == CCmode && is_narrow_integer(GET_MODE(XEXP(x, 0)))) {
        token->arithmetic = EQ_COMPARE;
        token->detail = width_of(GET_MODE(XEXP(x, 0)));
    } else if (COMPARISON_P(x) && GET_MODE(XEXP(x, 0)) == CCmode && passing_outcomes(code)) {
        token->arithmetic = EQ_TEST;
        token->detail = passing_outcomes(code);
    } else if (code == IF_THEN_ELSE && (mode == VOIDmode || is_narrow_integer(mode)))
        token->arithmetic = EQ_SELECT;
    else if (is_first_element(x))
        token->arithmetic = EQ_LOW_PART;
    else if (is_narrow_integer(mode)) {
        token->detail = width_of(mode);
        if (code == SUBREG && is_narrow_integer(GET_MODE(SUBREG_REG(x))) && partial_subreg_p(x) &&
            subreg_lowpart_p(x))
            token->arithmetic = EQ_LOW_PART;
        for (auto [each, arithmetic] : table)
            token->arithmetic = each == code ? uint8_t(arithmetic) : token->arithmetic;
    }
}

static void spell_operation(speller *s, const_rtx x)
{
    rtx_code code = GET_CODE(x);
    uint16_t bits = width_of(GET_MODE(x));
    bool is_integer = is_narrow_integer(GET_MODE(x));
    if (is_integer && (code == ZERO_EXTEND || code == SIGN_EXTEND)) {
        spell_value(s, XEXP(x, 0));
        if (code == SIGN_EXTEND)
            add_operation(s, width_of(GET_MODE(XEXP(x, 0))), bits, 1, ALG_SIGN_EXTEND);
        return;
    }
    if (code == UNSPEC_VOLATILE || code == TRAP_IF || code == ASM_INPUT ||
        (code == ASM_OPERANDS && MEM_VOLATILE_P(x)))
        raise_order(s, EQ_BARRIER);
    bool is_floating = FLOAT_MODE_P(GET_MODE(x));
    unsigned count = spell_fields(s, x, &is_floating);
    alg_rule rule = is_integer               ? integer_rule(x)
                    : COMMUTATIVE_ARITH_P(x) ? ALG_COMMUTATIVE
                                             : ALG_OPAQUE;
    eq_token *token =
        add_operation(s, label_of(x), is_integer ? integer_width(x, bits) : bits, count, rule);
    token->flag = code == UNSPEC || code == ASM_OPERANDS ||
                  (is_floating && code != VEC_DUPLICATE && !CONSTANT_P(x));
    describe_arithmetic(token, x);
}

static void spell_value(speller *s, const_rtx x)
{
    if (CONST_INT_P(x) || (CONSTANT_P(x) && x == CONST0_RTX(GET_MODE(x))))
        add_number(s, CONST_INT_P(x) ? UINTVAL(x) : 0);
    else if (CONST_DOUBLE_P(x) || CONST_WIDE_INT_P(x) || CONST_POLY_INT_P(x)) {
        add_number(s, uintptr_t(x));
        add_operation(s, label_of(x), width_of(GET_MODE(x)), 1);
    } else if (GET_CODE(x) == CONST)
        spell_value(s, XEXP(x, 0));
    else if (REG_P(x))
        spell_register(s, x);
    else if (MEM_P(x)) {
        spell_address(s, x);
        add_access(s, x, false);
        /* What is loaded from an unknown number of bytes depends on the mode too.  */
        if (width_of(GET_MODE(x)) == ALG_WHOLE)
            add_operation(s, label_of(x), ALG_WHOLE, 1);
    } else
        spell_operation(s, x);
}

/* SOURCE is null for a clobber.  */
static void spell_assignment(speller *s, rtx dest, rtx source, bool clears)
{
    rtx whole = dest;
    while (SUBREG_P(whole) || GET_CODE(whole) == ZERO_EXTRACT || GET_CODE(whole) == STRICT_LOW_PART)
        whole = XEXP(whole, 0);
    if (MEM_P(whole))
        spell_address(s, whole);
    if (source)
        spell_value(s, source);
    else {
        add_number(s, s->insn->uid);
        add_operation(s, uint64_t(CLOBBER) << 48, width_of(GET_MODE(whole)), 1);
    }
    if (whole != dest) {
        spell_value(s, dest);
        add_operation(s, uint64_t(SET) << 48, width_of(GET_MODE(whole)), 2);
    }
    if (REG_P(whole))
        add_write(s, whole, clears);
    else if (MEM_P(whole))
        add_access(s, whole, true);
    else {
        add(s, EQ_OBSERVE);
        HARD_REG_SET results = {};
        find_all_hard_regs(whole, &results);
        s->insn->destroys |= spelt_registers(results);
    }
}

/* Spells the load or the store of two whole registers as a pair.  False if SET is anything
   else.  */
static bool spell_tuple_move(speller *s, const_rtx set)
{
    bool stores = MEM_P(SET_DEST(set));
    rtx mem = XEXP(set, !stores), tuple = XEXP(set, stores);
    if (BYTES_BIG_ENDIAN || !MEM_P(mem) || !REG_P(tuple) || REG_NREGS(tuple) != 2)
        return false;
    bool is_general = GP_REGNUM_P(REGNO(tuple));
    machine_mode mode = is_general ? E_DImode : E_V16QImode;
    if (GET_MODE(tuple) != (is_general ? E_TImode : VECTOR_PAIR_MODE))
        return false;
    for (unsigned i = 0; i < 2; i++) {
        rtx reg = gen_raw_REG(mode, REGNO(tuple) + i), part = shallow_copy_rtx(mem);
        PUT_MODE_RAW(part, mode);
        spell_address(s, mem, i == 0);
        add_number(s, i * width_of(mode) / BITS_PER_UNIT);
        add_operation(s, 0, 64, 2, ALG_ADD);
        if (stores)
            spell_value(s, reg);
        add_access(s, part, stores);
        if (!stores)
            add_write(s, reg, false);
    }
    return true;
}

/* Where the vector length is fixed, a pair may move SVE vectors.  Only the whole access has a
   width.  */
static bool is_about_sve(const_rtx set)
{
    const_rtx source = SET_SRC(set);
    const_rtx value =
        MEM_P(SET_DEST(set)) && GET_CODE(source) == UNSPEC ? XVECEXP(source, 0, 0) : source;
    return aarch64_sve_mode_p(GET_MODE(value));
}

static void spell_statement(speller *s, rtx x)
{
    if (GET_CODE(x) == SET && spell_tuple_move(s, x))
        return;
    auto spell_move = [s](rtx dest, rtx source) {
        spell_assignment(s, dest, source, clears_upper_bits(dest, source));
    };
    if (GET_CODE(x) == PARALLEL)
        for (int i = 0; i < XVECLEN(x, 0); i++)
            spell_statement(s, XVECEXP(x, 0, i));
    else if (GET_CODE(x) == SET && is_about_sve(x))
        spell_move(SET_DEST(x), SET_SRC(x));
    else if (GET_CODE(x) == SET)
        for_each_move(x, spell_move);
    else if (GET_CODE(x) == CLOBBER) {
        raise_order(s, MEM_P(XEXP(x, 0)) ? EQ_FENCE : EQ_FREE);
        spell_assignment(s, XEXP(x, 0), nullptr, false);
    } else {
        bool is_use = GET_CODE(x) == USE;
        raise_order(s, is_use && !MEM_P(XEXP(x, 0)) ? EQ_FREE : EQ_FENCE);
        spell_value(s, x);
        add(s, EQ_OBSERVE);
    }
}

static void spell_call(speller *s, rtx_insn *insn)
{
    for (rtx link = CALL_INSN_FUNCTION_USAGE(insn); link; link = XEXP(link, 1))
        if (GET_CODE(XEXP(link, 0)) != SET)
            spell_statement(s, XEXP(link, 0));
    function_abi abi = insn_callee_abi(insn);
    s->insn->destroys |= spelt_registers(abi.full_reg_clobbers());
    s->insn->alters = spelt_registers(abi.full_and_partial_reg_clobbers());
    raise_order(s, EQ_BARRIER);
}

static void spell_insn(speller *s, rtx_insn *insn)
{
    eq_code *code = &s->result.code;
    VEC_PUSH(s->pool, s->result.insns, insn);
    s->insn = VEC_ADD(s->pool, code->insns);
    *s->insn = {uint32_t(INSN_UID(insn)), code->tokens.len, 0, EQ_FREE, 0, 0};
    if (!is_self_copy(PATTERN(insn)))
        spell_statement(s, PATTERN(insn));
    if (CALL_P(insn))
        spell_call(s, insn);
    else if (insn_could_throw_p(insn)) {
        raise_order(s, EQ_BARRIER);
        /* The handler sees what its results' registers held before.  */
        for (uint32_t i = s->insn->first_token, end = code->tokens.len; i < end; i++) {
            eq_token write = code->tokens.at[i];
            for (unsigned k = 0;
                 write.action == EQ_WRITE && k < write.count && can_throw_internal(insn); k++) {
                add(s, EQ_READ, ALG_WHOLE)->reg = write.reg + k;
                add(s, EQ_OBSERVE);
            }
        }
    } else if (s->insn->order == EQ_BARRIER)
        s->insn->alters = spelt_registers(hidden_clobbers(insn));
    raise_order(s, JUMP_P(insn) ? EQ_JUMP : RTX_FRAME_RELATED_P(insn) ? EQ_UNWINDS : EQ_FREE);
    s->insn->end_token = code->tokens.len;
}

spelling spell_function(arena *pool)
{
    speller s = {pool, {}, nullptr};
    eq_code *code = &s.result.code;
    code->blocks = ARENA_ZERO(pool, eq_block, last_basic_block_for_fn(cfun));
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        code->blocks[block->index].first = code->insns.len;
        rtx_insn *insn;
        FOR_BB_INSNS (block, insn)
            if (NONDEBUG_INSN_P(insn))
                spell_insn(&s, insn);
        code->blocks[block->index].end = code->insns.len;
    }
    return s.result;
}

bool has_flow_graph(const cfg_graph *old, arena *pool)
{
    cfg_graph now = flow_read(pool, nullptr);
    return now.n_blocks == old->n_blocks && now.n_edges == old->n_edges &&
           !memcmp(now.edges, old->edges, now.n_edges * sizeof *now.edges);
}

void report_verdict(eq_verdict verdict, const spelling *old, const spelling *now)
{
    if (!verdict.fault)
        return;
    const rtx_insn *culprit = nullptr;
    for (const spelling *side : {old, now})
        VEC_EACH (insn, side->insns)
            culprit = unsigned(INSN_UID(*insn)) == verdict.uid ? *insn : culprit;
    report_verify_failure(culprit, "in block %u, %s", verdict.block, verdict.fault);
}
