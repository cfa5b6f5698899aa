/* Reads one instruction into the expression model.  */
#include "gcc/gcc.h"

#include "gcc/cse/cse_session.h"

struct expr_reader {
    cse_session *s;
    bool is_barrier;
    bool is_pinned; /* Nothing in it may be replaced.  */
    bool is_asm;
    bool loads;
};

/* Adds the node whose subtree began at START.  */
static inline void add_node(expr_reader *r, node_id start, rtx *place, ex_operation operation,
                            machine_mode mode, uint64_t label, unsigned traits = 0)
{
    ex_function *fn = &r->s->fn;
    VEC_PUSH(
        fn->pool, fn->nodes,
        {label, fn->nodes.len + 1 - start, ex_type(mode), uint8_t(operation), uint8_t(traits)});
    VEC_PUSH(fn->pool, r->s->places, place);
}

static node_id next_node(const expr_reader *r)
{
    return r->s->fn.nodes.len;
}

static void mark_from(expr_reader *r, node_id start, ex_node_trait trait)
{
    for (node_id id = start; id < next_node(r); id++)
        r->s->fn.nodes.at[id].traits |= trait;
}

static bool is_word(machine_mode mode)
{
    return mode == DImode || mode == SImode || mode == HImode || mode == QImode;
}

static uint64_t bytes_of(const_rtx mem)
{
    machine_mode mode = GET_MODE(mem);
    return aarch64_sve_mode_p(mode) || !GET_MODE_SIZE(mode).is_constant()
               ? 0
               : GET_MODE_SIZE(mode).to_constant();
}

static void read_value(expr_reader *r, rtx *place, machine_mode context, unsigned traits = 0);

static void read_address(expr_reader *r, rtx mem)
{
    rtx address = XEXP(mem, 0);
    r->is_barrier |= MEM_VOLATILE_P(mem) || GET_CODE(address) == SCRATCH;
    node_id start = next_node(r);
    read_value(r, &XEXP(mem, 0), Pmode);
    if (GET_RTX_CLASS(GET_CODE(address)) == RTX_AUTOINC)
        r->is_barrier = r->is_pinned = true;
    else if (r->is_asm)
        /* The two halves of a "+m" operand must share their registers, as the asm may have none to
           spare.  */
        mark_from(r, start, EX_RENAMES);
}

/* The operation of X, which is an integer of up to 64 bits.  */
static ex_operation integer_operation(const_rtx x, unsigned *traits)
{
    bool is_wide = GET_MODE(x) == DImode;
    switch (GET_CODE(x)) {
    case PLUS:
    case MULT:
    case ASHIFT:
        *traits |= EX_FOLDS;
        return !is_wide              ? EX_PURE
               : GET_CODE(x) == PLUS ? EX_ADD
               : GET_CODE(x) == MULT ? EX_MULTIPLY
                                     : EX_SHIFT_LEFT;
    case ZERO_EXTEND:
    case SIGN_EXTEND:
        *traits |= EX_FOLDS;
        return is_wide ? EX_EXTEND : EX_PURE;
    case SUBREG:
        if (!is_word(GET_MODE(SUBREG_REG(x))) || !partial_subreg_p(x) || !subreg_lowpart_p(x))
            return EX_PURE;
        *traits |= EX_FOLDS;
        return EX_LOW_PART;
    case MINUS:
    case AND:
    case IOR:
    case XOR:
    case LSHIFTRT:
    case ASHIFTRT:
    case NEG:
    case NOT:
        *traits |= EX_FOLDS;
        return EX_PURE;
    case HIGH:
        return is_wide ? EX_PAGE : EX_PURE;
    case LO_SUM:
        return is_wide ? EX_PAGE_SUM : EX_PURE;
    default:
        return EX_PURE;
    }
}

static ex_operation operation_of(const_rtx x, unsigned *traits)
{
    rtx_code code = GET_CODE(x);
    *traits |= COMMUTATIVE_ARITH_P(x) ? EX_COMMUTES : 0;
    *traits |= CONSTANT_P(x) ? EX_CONSTANT : 0;
    if (code == IF_THEN_ELSE && (GET_MODE(x) == VOIDmode || is_word(GET_MODE(x))))
        return EX_SELECT;
    if (code == COMPARE && GET_MODE(x) == CCmode && is_word(GET_MODE(XEXP(x, 0))))
        return EX_COMPARE;
    if (code == VEC_SELECT && !BYTES_BIG_ENDIAN && is_a<scalar_mode>(GET_MODE(x)) &&
        GET_MODE_CLASS(GET_MODE(XEXP(x, 0))) != MODE_VECTOR_BOOL &&
        XVECEXP(XEXP(x, 1), 0, 0) == const0_rtx)
        return EX_FIRST_LANE;
    if (COMPARISON_P(x) && GET_MODE(XEXP(x, 0)) == CCmode) {
        *traits |= EX_FOLDS;
        return EX_TEST;
    }
    return is_word(GET_MODE(x)) ? integer_operation(x, traits) : EX_PURE;
}

/* True if the result of X may depend on the rounding mode, which calls and asms change.  */
static bool follows_rounding_mode(const_rtx x)
{
    if (!flag_rounding_math || CONSTANT_P(x))
        return false;
    bool follows = GET_CODE(x) == UNSPEC || FLOAT_MODE_P(GET_MODE(x));
    each_part(const_cast<rtx>(x), [&](rtx *part) { follows |= FLOAT_MODE_P(GET_MODE(*part)); });
    return follows;
}

static void read_operation(expr_reader *r, rtx *place)
{
    rtx x = *place;
    rtx_code code = GET_CODE(x);
    node_id start = next_node(r);
    unsigned traits = 0;
    ex_operation operation = operation_of(x, &traits);
    uint64_t label = code;
    /* A number has no mode of its own.  */
    machine_mode context = BINARY_P(x) ? GET_MODE(XEXP(x, 0)) : VOIDmode;
    context = context == VOIDmode ? GET_MODE(x) : context;
    bool takes_number = is_word(context) && (code == COMPARE || code == PLUS || code == AND ||
                                             code == IOR || code == XOR);
    const char *format = GET_RTX_FORMAT(code);
    for (int i = 0; format[i]; i++)
        if (format[i] == 'e')
            read_value(r, &XEXP(x, i), context, takes_number && i ? EX_TAKES_NUMBER : 0);
        else if (format[i] == 'E')
            for (int k = 0; k < XVECLEN(x, i); k++)
                read_value(r, &XVECEXP(x, i, k), VOIDmode);
        else if (code == UNSPEC)
            label |= uint64_t(XINT(x, i)) << 16;
        else if (code == SUBREG)
            label |= uint64_t(SUBREG_BYTE(x).coeffs[0]) << 16 | uint64_t(SUBREG_BYTE(x).coeffs[1])
                                                                    << 40;
        else
            operation = EX_UNKNOWN;
    if (code == CONST_VECTOR)
        label |= CONST_VECTOR_NPATTERNS(x) << 16;
    if (GET_RTX_CLASS(code) == RTX_AUTOINC || code == SCRATCH || code == CALL ||
        follows_rounding_mode(x))
        operation = EX_UNKNOWN;
    add_node(r, start, place, operation, GET_MODE(x), label, traits);
}

static void read_value(expr_reader *r, rtx *place, machine_mode context, unsigned traits)
{
    rtx x = *place;
    node_id start = next_node(r);
    machine_mode mode = GET_MODE(x);
    switch (GET_CODE(x)) {
    case REG:
        return add_node(r, start, place, REG_NREGS(x) == 1 ? EX_READ : EX_UNKNOWN, mode, REGNO(x),
                        traits);
    case CONST_INT:
        return add_node(r, start, place, EX_NUMBER, context, INTVAL(x));
    case MEM:
        r->loads = true;
        read_address(r, x);
        return add_node(r, start, place, mode == BLKmode ? EX_UNKNOWN : EX_LOAD, mode, bytes_of(x),
                        MEM_READONLY_P(x) ? EX_READ_ONLY : 0);
    case SYMBOL_REF:
        return add_node(r, start, place, EX_PURE, mode, uintptr_t(XSTR(x, 0)), EX_CONSTANT);
    case CONST_DOUBLE:
    case CONST_WIDE_INT:
    case CONST_POLY_INT:
        return add_node(r, start, place, EX_PURE, mode == VOIDmode ? context : mode, uintptr_t(x),
                        EX_CONSTANT);
    case CONST:
        read_value(r, &XEXP(x, 0), mode);
        mark_from(r, start, EX_PINNED);
        r->s->fn.nodes.at[next_node(r) - 1].traits &= ~EX_PINNED;
        VEC_LAST(r->s->places) = place;
        return;
    case ASM_OPERANDS:
    case ASM_INPUT:
        r->is_barrier = r->is_pinned = true;
        break;
    case UNSPEC_VOLATILE:
    case TRAP_IF:
        r->is_barrier = true;
        break;
    default:
        break;
    }
    read_operation(r, place);
}

/* Sets PLACE, in whole or in part, to what equals nothing else.  The nodes from START on are read
   on the way.  */
static void write_unknown(expr_reader *r, node_id start, rtx *place)
{
    rtx x = *place;
    if (REG_P(x) || MEM_P(x)) {
        add_node(r, start, place, EX_UNKNOWN, GET_MODE(x), 0);
        add_node(r, start, place, EX_USE, VOIDmode, 0);
    }
    if (REG_P(x))
        for (unsigned regno = REGNO(x); regno < END_REGNO(x); regno++) {
            start = next_node(r);
            add_node(r, start, place, EX_UNKNOWN, GET_MODE(x), 0);
            add_node(r, start, place, EX_SET, GET_MODE(x), regno);
        }
    else if (MEM_P(x)) {
        r->is_barrier = true;
        read_address(r, x);
    } else if (SUBREG_P(x) || GET_CODE(x) == ZERO_EXTRACT || GET_CODE(x) == STRICT_LOW_PART) {
        node_id part = next_node(r);
        read_value(r, place, VOIDmode);
        mark_from(r, part, EX_PINNED);
        write_unknown(r, start, &XEXP(x, 0));
    } else
        each_part(x, [r](rtx *part) { write_unknown(r, next_node(r), part); });
}

static bool is_stack_register(const_rtx x)
{
    return REG_P(x) && (REGNO(x) == STACK_POINTER_REGNUM || REGNO(x) == HARD_FRAME_POINTER_REGNUM);
}

static void read_set(expr_reader *r, rtx set)
{
    node_id start = next_node(r);
    rtx dest = SET_DEST(set);
    machine_mode mode = GET_MODE(dest);
    if (MEM_P(dest)) {
        read_address(r, dest);
        read_value(r, &SET_SRC(set), mode, is_word(mode) ? EX_TAKES_NUMBER : 0);
        return add_node(r, start, &SET_DEST(set), EX_STORE, mode, bytes_of(dest));
    }
    read_value(r, &SET_SRC(set), mode);
    r->is_barrier |= is_stack_register(dest);
    if (REG_P(dest) && REG_NREGS(dest) == 1)
        add_node(r, start, &SET_DEST(set), EX_SET, mode, REGNO(dest));
    else if (dest == pc_rtx)
        add_node(r, start, &SET_DEST(set), EX_USE, mode, 0);
    else
        write_unknown(r, start, &SET_DEST(set));
}

static void read_statement(expr_reader *r, rtx *place)
{
    rtx x = *place;
    node_id start = next_node(r);
    switch (GET_CODE(x)) {
    case PARALLEL:
        return each_part(x, [r](rtx *part) { read_statement(r, part); });
    case SET:
        return read_set(r, x);
    case CLOBBER:
        r->is_barrier |= is_stack_register(XEXP(x, 0));
        return write_unknown(r, start, &XEXP(x, 0));
    default:
        r->is_barrier |= GET_CODE(x) != USE || MEM_P(XEXP(x, 0));
        read_value(r, place, VOIDmode);
        add_node(r, start, place, EX_USE, VOIDmode, 0);
    }
}

/* An address that is written back assigns its base.  */
static void read_write_backs(expr_reader *r, rtx pattern)
{
    each_expression(pattern, [r](rtx x) {
        if (GET_RTX_CLASS(GET_CODE(x)) == RTX_AUTOINC)
            write_unknown(r, next_node(r), &XEXP(x, 0));
    });
}

static unsigned traits_of(const expr_reader *r, rtx_insn *insn)
{
    rtx pattern = PATTERN(insn);
    if (r->is_barrier)
        return EX_BARRIER | (CALL_P(insn) ? EX_CALLS : 0);
    if (GET_CODE(pattern) != SET)
        return 0;
    rtx dest = SET_DEST(pattern);
    if (dest == pc_rtx)
        return EX_BRANCHES;
    if (!REG_P(dest) || REG_NREGS(dest) != 1 || r->is_pinned)
        return 0;
    rtx source = SET_SRC(pattern);
    rtx_code code = GET_CODE(source);
    bool widens = code == ZERO_EXTEND || code == SIGN_EXTEND || code == VEC_DUPLICATE;
    if (rtx mem = widens ? XEXP(source, 0) : source; MEM_P(mem) && GET_MODE(mem) != BLKmode)
        return EX_ASSIGNS | EX_ONLY_LOADS;
    bool is_movable = !r->loads && is_word(GET_MODE(dest)) && !may_trap_p(source);
    return EX_ASSIGNS | (is_movable ? EX_MOVABLE : 0);
}

static void read_nodes(cse_session *s, insn_id id)
{
    rtx_insn *insn = s->rtl.at[id];
    rtx_code code = GET_CODE(PATTERN(insn));
    bool throws = cfun->can_throw_non_call_exceptions && insn_could_throw_p(insn);
    bool is_frame_related = RTX_FRAME_RELATED_P(insn);
    expr_reader r = {s, CALL_P(insn) || throws || is_frame_related,
                     code == USE || code == CLOBBER || is_frame_related,
                     extract_asm_operands(PATTERN(insn)) != nullptr, false};
    node_id first = next_node(&r);
    read_statement(&r, &PATTERN(insn));
    if (r.is_pinned) {
        read_write_backs(&r, PATTERN(insn));
        mark_from(&r, first, EX_PINNED);
    }
    node_id usage = next_node(&r);
    for (rtx link = CALL_P(insn) ? CALL_INSN_FUNCTION_USAGE(insn) : nullptr; link;
         link = XEXP(link, 1))
        if (GET_CODE(XEXP(link, 0)) != SET && !REG_P(XEXP(XEXP(link, 0), 0)))
            read_statement(&r, &XEXP(link, 0));
    mark_from(&r, usage, EX_PINNED);
    s->fn.insns.at[id] = {first, next_node(&r), s->fn.insns.at[id].block, traits_of(&r, insn)};
    ex_count(&s->fn, id, 1);
}

void add_exprs(cse_session *s, rtx_insn *insn, block_id block)
{
    VEC_PUSH(s->fn.pool, s->rtl, insn);
    VEC_PUSH(s->fn.pool, s->fn.insns, {0, 0, block, 0});
    read_nodes(s, s->rtl.len - 1);
}

void reread_exprs(cse_session *s, insn_id id)
{
    ex_count(&s->fn, id, -1);
    read_nodes(s, id);
}

void add_variables(cse_session *s)
{
    ex_function *fn = &s->fn;
    VEC_RESERVE(fn->pool, fn->vars, max_reg_num() - fn->vars.len);
    for (int regno = fn->vars.len; regno < max_reg_num(); regno++) {
        bool is_pseudo = !HARD_REGISTER_NUM_P(regno) && regno_reg_rtx[regno];
        VEC_PUSH(fn->pool, fn->vars, {0, 0, is_pseudo && is_word(PSEUDO_REGNO_MODE(regno))});
    }
}
