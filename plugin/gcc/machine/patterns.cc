/* Builds the patterns that edits ask for.  Whether the target has them is for the applier to
   find.  */
#include "gcc/gcc.h"

#include "gcc/machine/session.h"

/* X with each part for which REPLACE (part, is_dest) gives something exchanged for that.  What is
   unchanged is shared with X.  */
template <typename replacer> static rtx substitute(rtx x, replacer &&replace, bool is_dest = false)
{
    if (rtx other = replace(x, is_dest))
        return other;
    if (REG_P(x) || CONSTANT_P(x) || GET_CODE(x) == CLOBBER)
        return x;
    rtx copy = x;
    const char *format = GET_RTX_FORMAT(GET_CODE(x));
    for (int i = 0; format[i]; i++)
        for (int k = 0; k < (format[i] == 'E' ? XVECLEN(x, i) : format[i] == 'e'); k++) {
            rtx old = format[i] == 'E' ? XVECEXP(x, i, k) : XEXP(x, i);
            rtx part = substitute(old, replace, GET_CODE(x) == SET && i == 0);
            if (part == old)
                continue;
            copy = copy == x ? shallow_copy_rtx(x) : copy;
            if (format[i] == 'E' && XVEC(copy, i) == XVEC(x, i))
                XVEC(copy, i) = shallow_copy_rtvec(XVEC(x, i));
            (format[i] == 'E' ? XVECEXP(copy, i, k) : XEXP(copy, i)) = part;
        }
    if (copy != x && COMMUTATIVE_ARITH_P(copy) && REG_P(XEXP(copy, 0)) && UNARY_P(XEXP(copy, 1)))
        std::swap(XEXP(copy, 0), XEXP(copy, 1));
    return copy;
}

/* REG under another number.  It still stands for the same variable.  */
static rtx renumbered(rtx reg, unsigned regno)
{
    if (regno == REGNO(reg))
        return reg;
    rtx other = gen_raw_REG(GET_MODE(reg), regno);
    ORIGINAL_REGNO(other) = ORIGINAL_REGNO(reg);
    REG_ATTRS(other) = REG_ATTRS(reg);
    REG_POINTER(other) = REG_POINTER(reg);
    return other;
}

rtx rename_in_pattern(rtx pattern, const renaming &names)
{
    return substitute(pattern, [&](rtx x, bool is_dest) {
        return REG_P(x) && REGNO(x) < MC_DATA_REGS
                   ? renumbered(x, (is_dest ? names.writes : names.reads)[REGNO(x)])
                   : nullptr;
    });
}

static machine_mode integer_mode(unsigned bits)
{
    return int_mode_for_size(bits, 0).require();
}

static rtx extended(const mc_insn *insn, machine_mode mode, rtx x)
{
    return gen_rtx_fmt_e(insn->traits & MC_SIGNED ? SIGN_EXTEND : ZERO_EXTEND, mode, x);
}

rtx extend_in_pattern(rtx pattern, const mc_insn *extension)
{
    mc_operand source = extension->sources[0];
    return substitute(pattern, [&](rtx x, bool is_dest) -> rtx {
        if (!REG_P(x) || is_dest || REGNO(x) != extension->dest)
            return nullptr;
        if (model_bits(GET_MODE(x)) <= source.bits)
            return renumbered(x, source.reg);
        return extended(extension, GET_MODE(x), gen_rtx_REG(integer_mode(source.bits), source.reg));
    });
}

static rtx write_back_address(rtx base, const mc_edit *edit, int64_t size)
{
    bool is_post = edit->write_back == MC_POST_INDEX;
    if (edit->amount == size)
        return gen_rtx_fmt_e(is_post ? POST_INC : PRE_INC, Pmode, base);
    if (edit->amount == -size)
        return gen_rtx_fmt_e(is_post ? POST_DEC : PRE_DEC, Pmode, base);
    return gen_rtx_fmt_ee(is_post ? POST_MODIFY : PRE_MODIFY, Pmode, base,
                          plus_constant(Pmode, base, edit->amount));
}

static int64_t offset_of(const_rtx mem)
{
    return GET_CODE(XEXP(mem, 0)) == PLUS ? INTVAL(XEXP(XEXP(mem, 0), 1)) : 0;
}

static rtx loaded_memory(rtx load)
{
    return MEM_P(SET_SRC(load)) ? SET_SRC(load) : XEXP(SET_SRC(load), 0);
}

static rtx in_mode(rtx x, machine_mode mode)
{
    if (GET_MODE(x) == mode)
        return x;
    if (CONSTANT_P(x))
        return CONST0_RTX(mode);
    x = REG_P(x) ? gen_raw_REG(mode, REGNO(x)) : shallow_copy_rtx(x);
    if (MEM_P(x))
        PUT_MODE_RAW(x, mode);
    return x;
}

rtx absorb_in_load(rtx load, rtx consumer, const mc_insn *described)
{
    rtx mem = loaded_memory(load), dest = SET_DEST(consumer);
    unsigned bits = described->sources[0].bits;
    if (model_bits(GET_MODE(mem)) != bits)
        return nullptr;
    if (described->operation == MC_EXTEND)
        return gen_rtx_SET(dest,
                           extended(described, GET_MODE(dest), in_mode(mem, integer_mode(bits))));
    mem = in_mode(mem, GET_MODE(XEXP(SET_SRC(consumer), 0)));
    return gen_rtx_SET(dest, gen_rtx_VEC_DUPLICATE(GET_MODE(dest), mem));
}

rtx copy_for_load(rtx load, const mc_insn *described, mc_reg source)
{
    rtx dest = SET_DEST(load);
    unsigned bits = described->access.size * BITS_PER_UNIT;
    bool is_signed = described->traits & MC_SIGNED;
    if (!mc_is_general(source) || bits == 64)
        return gen_rtx_SET(dest, gen_raw_REG(GET_MODE(dest), source));
    rtx value = gen_raw_REG(integer_mode(bits), source);
    if (bits == 32 && !is_signed && source != described->dest)
        return gen_rtx_SET(in_mode(dest, SImode), value);
    dest = is_signed ? dest : in_mode(dest, bits == 32 ? DImode : SImode);
    return gen_rtx_SET(dest, extended(described, GET_MODE(dest), value));
}

rtx addition_pattern(mc_reg dest, mc_reg source, int64_t amount)
{
    /* A greater one is recognised too, but split in two.  */
    if (!aarch64_plus_immediate(GEN_INT(amount), Pmode))
        return nullptr;
    return gen_rtx_SET(gen_rtx_REG(Pmode, dest),
                       plus_constant(Pmode, gen_rtx_REG(Pmode, source), amount));
}

/* One load or store of a pair.  */
struct half {
    rtx value, mem;
};

static half half_of(rtx set)
{
    return MEM_P(SET_DEST(set)) ? half{SET_SRC(set), SET_DEST(set)}
                                : half{SET_DEST(set), loaded_memory(set)};
}

/* A load of 32 bits clears the rest of a general register, whether or not its pattern says so.  */
static rtx pair_pattern(rtx a, rtx b)
{
    bool loads = REG_P(SET_DEST(a)), is_signed = GET_CODE(SET_SRC(a)) == SIGN_EXTEND;
    half low = half_of(a), high = half_of(b);
    if (offset_of(low.mem) > offset_of(high.mem))
        std::swap(low, high);
    unsigned bits = model_bits(GET_MODE(low.mem));
    machine_mode mode = !REG_P(low.value) || mc_is_general(REGNO(low.value)) ? integer_mode(bits)
                        : bits == 32                                         ? SFmode
                        : bits == 64                                         ? DFmode
                                                                             : V16QImode;
    for (half *each : {&low, &high}) {
        each->mem = in_mode(each->mem, mode);
        each->value = is_signed ? each->value : in_mode(each->value, mode);
    }
    /* The target looks at them in turn, so the one that overwrites the base comes last.  */
    bool swaps = loads && reg_overlap_mentioned_p(low.value, high.mem);
    const half &first = swaps ? high : low, &second = swaps ? low : high;
    rtx operands[] = {loads ? first.value : first.mem, loads ? first.mem : first.value,
                      loads ? second.value : second.mem, loads ? second.mem : second.value};
    if (!target_wants_pair(operands, loads, mode))
        return nullptr;
    return generate_pair(low.value, low.mem, high.value, high.mem, loads, is_signed);
}

/* The pair PATTERN as one move, or null.  The target's own pairs write back only to the stack
   pointer.  */
static rtx as_tuple_move(rtx pattern)
{
    half halves[2];
    if (XVECLEN(pattern, 0) != 2 || BYTES_BIG_ENDIAN)
        return nullptr;
    for (int i = 0; i < 2; i++) {
        rtx set = XVECEXP(pattern, 0, i);
        if (GET_CODE(set) != SET ||
            !(MEM_P(SET_DEST(set)) ? REG_P(SET_SRC(set)) : MEM_P(SET_SRC(set))))
            return nullptr;
        halves[i] = half_of(set);
    }
    unsigned regno = REGNO(halves[0].value);
    machine_mode mode = mc_is_general(regno) ? E_TImode : VECTOR_PAIR_MODE;
    if (REGNO(halves[1].value) != regno + 1 || !targetm.hard_regno_mode_ok(regno, mode) ||
        2 * model_bits(GET_MODE(halves[0].mem)) != model_bits(mode))
        return nullptr;
    rtx tuple = gen_raw_REG(mode, regno), mem = access_to_both(halves[0].mem, halves[1].mem);
    PUT_MODE_RAW(mem, mode);
    return MEM_P(SET_DEST(XVECEXP(pattern, 0, 0))) ? gen_rtx_SET(mem, tuple)
                                                   : gen_rtx_SET(tuple, mem);
}

rtx readdress_pattern(rtx pattern, const mc_insn *insn, const mc_edit *edit)
{
    rtx base = gen_rtx_REG(Pmode, edit->to);
    unsigned count = 0;
    if ((edit->write_back || insn->access.write_back) && is_joint_store(pattern))
        return nullptr;
    if (edit->write_back && GET_CODE(pattern) == PARALLEL && !(pattern = as_tuple_move(pattern)))
        return nullptr;
    rtx result = substitute(pattern, [&](rtx x, bool) -> rtx {
        if (!MEM_P(x))
            return nullptr;
        count++;
        int64_t within = insn->access.write_back ? 0 : offset_of(x) - insn->access.offset;
        rtx mem = shallow_copy_rtx(x);
        XEXP(mem, 0) = edit->write_back ? write_back_address(base, edit, insn->access.size)
                                        : plus_constant(Pmode, base, edit->amount + within);
        return mem;
    });
    return edit->write_back && count > 1 ? nullptr : result;
}

rtx join_patterns(rtx a, rtx b)
{
    if (GET_CODE(SET_SRC(b)) == COMPARE)
        std::swap(a, b);
    if (GET_CODE(SET_SRC(a)) == COMPARE)
        return gen_rtx_PARALLEL(VOIDmode, gen_rtvec(2, a, b));
    return pair_pattern(a, b);
}
