/* Spells what an instruction other than a call does to registers and memory.  */
#include "gcc/gcc.h"

#include "gcc/target/aliasing.h"
#include "gcc/target/hidden.h"
#include "gcc/vartrack/step_reader.h"

static uint64_t registers_in(const_rtx x)
{
    HARD_REG_SET found = {};
    find_all_hard_regs(x, &found);
    return as_mask(found);
}

static void set_register(step_reader *r, rtx reg, rtx source)
{
    machine_mode mode = piece_mode(reg);
    for (unsigned i = 0; i < REG_NREGS(reg) && REGNO(reg) + i < VT_REGS; i++) {
        if (source && REG_NREGS(reg) == 1 && !(REG_P(source) && REG_NREGS(source) > 1))
            push_value(r->t, source, mode);
        else if (source && MEM_P(source))
            push_load(r->t, source, mode, i * GET_MODE_SIZE(mode), is_spill_slot(source));
        else if (source && REG_P(source) && REG_NREGS(source) == REG_NREGS(reg))
            push_value(r->t, gen_raw_REG(mode, REGNO(source) + i), mode);
        else
            add_token(r->t, VT_UNTRACKED);
        add_write(r, VT_WRITE, REGNO(reg) + i);
    }
}

static void set_memory(step_reader *r, rtx mem, rtx source)
{
    bool is_private = is_spill_slot(mem);
    if (!is_private && (GET_MODE(mem) == BLKmode || !GET_MODE_SIZE(GET_MODE(mem)).is_constant()))
        return add_write(r, VT_FORGET_CELLS);
    unsigned count = source && REG_P(source) ? REG_NREGS(source) : 1;
    unsigned size = GET_MODE_SIZE(GET_MODE(mem)).coeffs[0] / count;
    if (MEM_VOLATILE_P(mem) || !GET_MODE_SIZE(GET_MODE(mem)).is_constant())
        source = nullptr;
    for (unsigned i = 0; i < count; i++) {
        push_address(r->t, mem, i * size);
        if (!source)
            add_token(r->t, VT_UNTRACKED);
        else if (count == 1)
            push_value(r->t, source, GET_MODE(mem));
        else
            push_value(r->t, gen_raw_REG(piece_mode(source), REGNO(source) + i),
                       piece_mode(source));
        add_write(r, VT_STORE, size, is_private, mem);
    }
}

/* The whole of the register that FIELD is in, once NUMBER is put there.  */
static rtx with_field(rtx field, rtx number)
{
    rtx reg = XEXP(field, 0);
    machine_mode mode = GET_MODE(reg);
    uint64_t mask = (HOST_WIDE_INT_M1U >> (64 - INTVAL(XEXP(field, 1)))) << INTVAL(XEXP(field, 2));
    return gen_rtx_IOR(mode, gen_rtx_AND(mode, reg, gen_int_mode(~mask, mode)),
                       gen_int_mode(UINTVAL(number) << INTVAL(XEXP(field, 2)) & mask, mode));
}

/* SOURCE is null if it is not known.  */
static void assign(step_reader *r, rtx target, rtx source)
{
    if (GET_CODE(target) == ZERO_EXTRACT) {
        bool is_known = source && CONST_INT_P(source) && REG_P(XEXP(target, 0)) &&
                        CONST_INT_P(XEXP(target, 1)) && CONST_INT_P(XEXP(target, 2));
        assign(r, XEXP(target, 0), is_known ? with_field(target, source) : NULL_RTX);
    } else if (REG_P(target))
        set_register(r, target, source);
    else if (MEM_P(target))
        set_memory(r, target, source);
    else if (target != pc_rtx)
        each_part(target, [&](rtx *part) { assign(r, *part, nullptr); });
}

static void read_write_back(step_reader *r, rtx mem, bool completes)
{
    rtx address = XEXP(mem, 0), base = XEXP(address, 0);
    poly_int64 size = GET_MODE_SIZE(GET_MODE(mem));
    rtx_code code = GET_CODE(address);
    rtx sum = code == PRE_MODIFY || code == POST_MODIFY
                  ? XEXP(address, 1)
                  : plus_constant(GET_MODE(base), base,
                                  code == PRE_INC || code == POST_INC ? size : -size);
    assign(r, base, completes ? sum : NULL_RTX);
}

/* COMPLETES is false if the instruction may leave by an exception, with its work undone.  */
static void read_effects(step_reader *r, rtx_insn *insn, bool completes)
{
    each_expression(PATTERN(insn), [&](rtx x) {
        switch (GET_CODE(x)) {
        case SET:
            if (rtx result = plain_result(SET_SRC(x))) {
                assign(r, SET_DEST(x), result);
                return add_clobber(r, as_mask(hidden_clobbers(insn)));
            }
            if (!completes)
                return assign(r, SET_DEST(x), nullptr);
            return for_each_move(x, [&](rtx target, rtx source) { assign(r, target, source); });
        case CLOBBER:
            if (!MEM_P(XEXP(x, 0)) || !is_idle_asm(insn))
                assign(r, XEXP(x, 0), nullptr);
            return;
        case MEM:
            if (GET_RTX_CLASS(GET_CODE(XEXP(x, 0))) == RTX_AUTOINC)
                read_write_back(r, x, completes);
            return;
        case UNSPEC_VOLATILE:
            return add_write(r, VT_FORGET_CELLS);
        default:
            return;
        }
    });
}

/* The general registers that a pattern of several machine instructions writes on its way.  */
static uint64_t early_clobbers(const rtx_insn *insn)
{
    const_rtx pattern = PATTERN(insn);
    uint64_t clobbered = 0, set = 0;
    if (GET_CODE(pattern) != PARALLEL || INSN_CODE(insn) < 0)
        return 0;
    for (int i = 0; i < XVECLEN(pattern, 0); i++) {
        rtx part = XVECEXP(pattern, 0, i);
        if ((GET_CODE(part) == CLOBBER || GET_CODE(part) == SET) && REG_P(XEXP(part, 0)))
            (GET_CODE(part) == SET ? set : clobbered) |= registers_in(XEXP(part, 0));
    }
    return clobbered ? (clobbered | set) & ~(uint64_t(1) << SP_REGNUM) : 0;
}

static bool tests_flags(const_rtx x)
{
    x = GET_CODE(x) == IF_THEN_ELSE ? XEXP(x, 0) : x;
    return COMPARISON_P(x) && REG_P(XEXP(x, 0)) && GET_MODE(XEXP(x, 0)) == CCmode &&
           XEXP(x, 1) == const0_rtx;
}

/* The `cset' or `csel' that the comparison INSN is for, if it comes soon.  */
static const rtx_insn *reader_of_flags(rtx_insn *insn)
{
    enum { FARTHEST = 8 };
    const_rtx set = PATTERN(insn);
    if (GET_CODE(set) != SET || GET_CODE(SET_SRC(set)) != COMPARE ||
        GET_MODE(SET_DEST(set)) != CCmode || !SCALAR_INT_MODE_P(GET_MODE(XEXP(SET_SRC(set), 0))))
        return nullptr;
    for (int i = 0; i < FARTHEST && insn != BB_END(BLOCK_FOR_INSN(insn));
         i += NONDEBUG_INSN_P(insn)) {
        insn = NEXT_INSN(insn);
        if (!NONDEBUG_INSN_P(insn))
            continue;
        const_rtx next = PATTERN(insn);
        if (!NONJUMP_INSN_P(insn) || reg_set_p(SET_DEST(set), insn))
            break;
        if (GET_CODE(next) == SET && REG_P(SET_DEST(next)) && tests_flags(SET_SRC(next)))
            return insn;
    }
    return nullptr;
}

rtx without_flags(const step_reader *r, rtx x)
{
    if (!r->flags_reader || !tests_flags(x))
        return x;
    if (GET_CODE(x) == IF_THEN_ELSE)
        return gen_rtx_IF_THEN_ELSE(GET_MODE(x), without_flags(r, XEXP(x, 0)), XEXP(x, 1),
                                    XEXP(x, 2));
    return gen_rtx_fmt_ee(GET_CODE(x), GET_MODE(x), r->compared[0], r->compared[1]);
}

/* The flags are no place.  A comparison and its reader are read as one operation.  */
static bool read_flags(step_reader *r, rtx_insn *insn)
{
    const rtx_insn *reader = reader_of_flags(insn);
    if (!reader && insn != r->flags_reader)
        return false;
    rtx source = SET_SRC(PATTERN(insn));
    if (!reader)
        assign(r, SET_DEST(PATTERN(insn)), without_flags(r, source));
    for (int i = 0; i < 2; i++) {
        if (reader) {
            r->compared[i] = make_debug_expr_from_rtl(XEXP(source, 0));
            push_value(r->t, XEXP(source, i), GET_MODE(XEXP(source, 0)));
        } else
            add_token(r->t, VT_UNTRACKED);
        add_write(r, VT_WRITE, place_of(r->t, DEBUG_EXPR_TREE_DECL(r->compared[i])));
    }
    r->flags_reader = reader;
    return true;
}

void read_instruction(step_reader *r, rtx_insn *insn)
{
    if (uint64_t early = early_clobbers(insn)) {
        add_clobber(r, early);
        end_step(r, insn, NO_ID);
    }
    if (!read_flags(r, insn))
        read_effects(r, insn, !cfun->can_throw_non_call_exceptions || !can_throw_internal(insn));
    end_step(r, insn, r->scope);
}
