/* Reads an instruction of a prologue, an epilogue, a save or a restore.  */
#include "gcc/gcc.h"

#include "gcc/check/frame_proof.h"
#include "gcc/target/hidden.h"

static const framing_term *add_term(arena *pool, framing_term term)
{
    return &(*ARENA_RAW(pool, framing_term, 1) = term);
}

static const framing_term *read_term(arena *pool, rtx x)
{
    static const struct {
        rtx_code code;
        framing_term::framing_operator op;
    } operators[] = {
        {PLUS, framing_term::TERM_ADD},          {MINUS, framing_term::TERM_SUBTRACT},
        {MULT, framing_term::TERM_MULTIPLY},     {AND, framing_term::TERM_AND},
        {ASHIFT, framing_term::TERM_SHIFT_LEFT}, {ASHIFTRT, framing_term::TERM_SHIFT_RIGHT},
    };
    poly_int64 number;
    if (poly_int_rtx_p(x, &number))
        return add_term(pool, {framing_term::TERM_NUMBER, 0, framing_number_of(number), {}, {}});
    if (REG_P(x))
        return add_term(pool, {framing_term::TERM_REG, REGNO(x), {}, {}, {}});
    if (GET_CODE(x) == NEG)
        return read_term(pool, gen_rtx_MINUS(Pmode, const0_rtx, XEXP(x, 0)));
    /* The probing loops: one runs until it meets an address, the other for a distance.  */
    if (GET_CODE(x) == UNSPEC_VOLATILE && XINT(x, 1) == UNSPECV_PROBE_STACK_RANGE)
        return read_term(pool, XVECLEN(x, 0) == 2
                                   ? XVECEXP(x, 0, 1)
                                   : gen_rtx_MINUS(Pmode, XVECEXP(x, 0, 0), XVECEXP(x, 0, 1)));
    for (const auto &known : operators)
        if (GET_CODE(x) == known.code)
            return add_term(
                pool, {known.op, 0, {}, read_term(pool, XEXP(x, 0)), read_term(pool, XEXP(x, 1))});
    return nullptr;
}

void framing_add_action(arena *pool, framing_step *step, framing_action::framing_verb verb,
                        unsigned reg, rtx expression, poly_int64 size)
{
    step->actions =
        &(*ARENA_RAW(pool, framing_action, 1) = {verb, reg, framing_number_of(size),
                                                 read_term(pool, expression), step->actions});
}

static void read_access(framing_reader *r, framing_step *step, framing_action::framing_verb verb,
                        unsigned reg, rtx mem)
{
    rtx address = XEXP(mem, 0);
    if (uses_shadow_call_stack() && refers_to_regno_p(R18_REGNUM, address)) {
        if (verb == framing_action::ACTION_LOAD)
            framing_add_action(r->pool, step, framing_action::ACTION_RETRIEVE, reg, address, 0);
        return;
    }
    if (GET_CODE(address) == PRE_MODIFY || GET_CODE(address) == POST_MODIFY) {
        step->changes |= framing_reg(REGNO(XEXP(address, 0)));
        framing_add_action(r->pool, step, framing_action::ACTION_COMPUTE, REGNO(XEXP(address, 0)),
                           XEXP(address, 1), 0);
        address = XEXP(address, GET_CODE(address) == PRE_MODIFY);
    }
    framing_add_action(r->pool, step, verb, reg, address, GET_MODE_SIZE(GET_MODE(mem)));
}

/* What FIELD's register holds once the constant BITS is put in FIELD.  */
static rtx with_bits_inserted(rtx field, rtx bits)
{
    unsigned HOST_WIDE_INT shift = UINTVAL(XEXP(field, 2));
    unsigned HOST_WIDE_INT mask = ((HOST_WIDE_INT_1U << UINTVAL(XEXP(field, 1))) - 1) << shift;
    return gen_rtx_PLUS(Pmode, gen_rtx_AND(Pmode, XEXP(field, 0), GEN_INT(~mask)),
                        GEN_INT(UINTVAL(bits) << shift & mask));
}

static void read_move(framing_reader *r, framing_step *step, rtx target, rtx source)
{
    /* A big-endian vector is moved under a predicate.  */
    if (GET_CODE(source) == UNSPEC && XINT(source, 1) == UNSPEC_PRED_X)
        source = XVECEXP(source, 0, XVECLEN(source, 0) - 1);
    if (GET_CODE(target) == ZERO_EXTRACT && CONST_INT_P(source)) {
        source = with_bits_inserted(target, source);
        target = XEXP(target, 0);
    }
    if (MEM_P(target) && GET_MODE(target) != BLKmode)
        read_access(r, step, framing_action::ACTION_STORE, REG_P(source) ? REGNO(source) : NO_ID,
                    target);
    if (!REG_P(target))
        return;
    if (MEM_P(source)) {
        read_access(r, step, framing_action::ACTION_LOAD, REGNO(target), source);
        framing_add_places(r->pool, &r->places, target);
    } else if (GET_CODE(source) == UNSPEC && REGNO(target) == LR_REGNUM) {
        step->changes &= ~framing_reg(LR_REGNUM); /* Signed or authenticated, it is the same.  */
    } else if (REGNO(target) <= STACK_POINTER_REGNUM) {
        framing_add_action(r->pool, step, framing_action::ACTION_COMPUTE, REGNO(target), source, 0);
    }
}

framing_step framing_read_frame(framing_reader *r, rtx_insn *insn)
{
    framing_step step = {};
    step.kind = FRAMING_FRAME;
    step.origin = NO_ID;
    step.first_place = r->places.len;
    step.leaves = returnjump_p(insn);
    HARD_REG_SET changed = hidden_clobbers(insn);
    note_stores(insn, record_hard_reg_sets, &changed);
    step.changes = framing_regs_of(changed);
    rtx pattern = PATTERN(insn);
    bool parallel = GET_CODE(pattern) == PARALLEL;
    for (int i = 0; i < (parallel ? XVECLEN(pattern, 0) : 1); i++) {
        rtx part = parallel ? XVECEXP(pattern, 0, i) : pattern;
        if (GET_CODE(part) == SET)
            for_each_move(part, [&](rtx to, rtx from) { read_move(r, &step, to, from); });
    }
    step.n_writes = r->places.len - step.first_place;
    return step;
}
