/* Gives RTL expressions their symbolic values, and finds the places of registers and slots.

   Places run from the least significant byte upwards.  On a big-endian target that reverses the
   registers of a tuple, and the frame is numbered backwards.  */
#include "gcc/gcc.h"

#include "gcc/check/private.h"

/* Each constant that is no number takes a run of symbols: one for each granule, then its HIGH.  */
enum : uint32_t {
    NUMBER_SYMBOL,
    FRAME_SYMBOL,
    FIRST_CONSTANT_SYMBOL,
    HIGH_SYMBOL = 128,
    SYMBOLS_PER_CONSTANT,
    FIRST_HOME_SYMBOL = 1U << 31
};

static int64_t at_length(const check_run *run, poly_int64 x)
{
    return x.coeffs[0] + (uint64_t)x.coeffs[1] * run->vector_length;
}

int64_t check_evaluate(check_run *run, poly_int64 x)
{
    run->scalable |= !x.is_constant();
    return at_length(run, x);
}

static int64_t size_of(check_run *run, machine_mode mode)
{
    return check_evaluate(run, GET_MODE_SIZE(mode));
}

/* No granule spans two predicates of a tuple, which lie in registers of their own.  */
static int64_t granule_bytes(const check_run *run, machine_mode mode)
{
    if (GET_MODE_CLASS(mode) != MODE_VECTOR_BOOL)
        return CHECK_GRANULE;
    return MIN(at_length(run, BYTES_PER_SVE_PRED), CHECK_GRANULE);
}

unsigned check_granules(check_run *run, machine_mode mode)
{
    return CEIL(size_of(run, mode), granule_bytes(run, mode));
}

unsigned check_width(check_run *run, machine_mode mode, unsigned granule)
{
    int64_t left = size_of(run, mode) - granule * granule_bytes(run, mode);
    return MAX(0, MIN(left, granule_bytes(run, mode)));
}

/* Registers.  */

static unsigned granules_in_register(const check_run *run, unsigned regno)
{
    if (FP_REGNUM_P(regno))
        return (TARGET_SVE ? at_length(run, BYTES_PER_SVE_VECTOR) : UNITS_PER_VREG) / CHECK_GRANULE;
    return PR_REGNUM_P(regno) ? CEIL(at_length(run, BYTES_PER_SVE_PRED), CHECK_GRANULE) : 1;
}

check_place check_pseudo_place(const check_run *run, const_rtx pseudo, unsigned granule)
{
    return check_at(CHECK_PSEUDOS, run->old->pseudo_bytes[REGNO(pseudo)] + granule * CHECK_GRANULE);
}

static check_place register_place(check_run *run, check_side side, rtx reg, unsigned granule)
{
    if (!HARD_REGISTER_P(reg))
        return check_pseudo_place(run, reg, granule);
    machine_mode mode = GET_MODE(reg);
    unsigned count = REG_NREGS(reg), each = CEIL(check_granules(run, mode), count);
    unsigned regno = REGNO(reg) + (WORDS_BIG_ENDIAN ? count - 1 - granule / each : granule / each);
    granule %= each;
    /* The elements of a partial SVE vector are spread over its whole register.  */
    if (VECTOR_MODE_P(mode) && FP_REGNUM_P(regno) && aarch64_sve_mode_p(mode))
        granule = (granule + 1) * granules_in_register(run, regno) / each - 1;
    return check_at(side == OLD ? CHECK_OLD_REGISTERS : CHECK_NEW_REGISTERS,
                    regno * CHECK_REGISTER_BYTES + granule * CHECK_GRANULE);
}

/* How many of the inner value's bytes are less significant than the subreg X.  */
static int64_t bytes_below(check_run *run, rtx x)
{
    if (paradoxical_subreg_p(x))
        return 0;
    int64_t byte = check_evaluate(run, SUBREG_BYTE(x));
    if (!BYTES_BIG_ENDIAN)
        return byte;
    return size_of(run, GET_MODE(SUBREG_REG(x))) - size_of(run, GET_MODE(x)) - byte;
}

check_value check_pinned_value(const check_run *run, unsigned regno)
{
    if (regno == STACK_POINTER_REGNUM && !TEST_HARD_REG_BIT(run->old->written, regno))
        return check_symbol(FRAME_SYMBOL, run->stack_pointer);
    if (regno == HARD_FRAME_POINTER_REGNUM && frame_pointer_needed)
        return check_symbol(FRAME_SYMBOL, run->frame_pointer);
    return check_nothing();
}

static check_value register_value(check_run *run, check_side side, rtx reg, unsigned granule)
{
    if (check_is_frame_address(reg))
        return check_symbol(FRAME_SYMBOL, REGNO(reg) == ARG_POINTER_REGNUM ? run->arguments : 0);
    check_place place = register_place(run, side, reg, granule);
    check_value value = check_gather(run->core, place, check_width(run, GET_MODE(reg), granule));
    check_value pinned = check_pinned_value(run, REGNO(reg));
    return pinned.width && value.kind == CHECK_INCOMING && value.id == place ? pinned : value;
}

/* Constants.  */

static uint32_t first_symbol_of(check_run *run, rtx x)
{
    const void *key = SYMBOL_REF_P(x)            ? (const void *)XSTR(x, 0)
                      : GET_CODE(x) == LABEL_REF ? (const void *)label_ref_label(x)
                                                 : x;
    bool known;
    uint32_t &index = run->symbol_ids.get_or_insert(key, &known);
    if (!known) {
        index = key == x ? 0 : run->symbols.len;
        while (index < run->symbols.len && !rtx_equal_p(run->symbols.at[index], x))
            index++;
        if (index == run->symbols.len)
            VEC_PUSH(run->pool, run->symbols, x);
    }
    return FIRST_CONSTANT_SYMBOL + index * SYMBOLS_PER_CONSTANT;
}

static bool has_scalable_element(const_rtx x)
{
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (iter, array, x, ALL)
        if (CONST_POLY_INT_P(*iter))
            return true;
    return false;
}

static bool encode(check_run *run, rtx x, machine_mode mode, unsigned granule, uint64_t *bits)
{
    unsigned width = check_width(run, mode, granule), first = granule * granule_bytes(run, mode);
    auto_vec<target_unit, CHECK_GRANULE> bytes;
    if (BYTES_BIG_ENDIAN)
        first = size_of(run, mode) - first - width;
    if (has_scalable_element(x) || !native_encode_rtx(mode, x, bytes, first, width))
        return false;
    *bits = 0;
    for (unsigned i = 0; i < width; i++)
        *bits = *bits << 8 | bytes[BYTES_BIG_ENDIAN ? i : width - 1 - i];
    return true;
}

static check_value constant_value(check_run *run, rtx x, machine_mode mode, unsigned granule)
{
    poly_int64 offset;
    uint64_t bits;
    if (poly_int_rtx_p(x, &offset)) {
        int64_t number = check_evaluate(run, offset);
        return check_symbol(NUMBER_SYMBOL, granule ? -(number < 0) : number);
    }
    if (encode(run, x, mode, granule, &bits))
        return check_symbol(NUMBER_SYMBOL, bits);
    bool high = GET_CODE(x) == HIGH;
    rtx base = strip_offset(high ? XEXP(x, 0) : x, &offset);
    /* The high part of a sum is no sum, so its offset is made to match no addition.  */
    uint64_t distance = (uint64_t)check_evaluate(run, offset) * (high ? 0x9e3779b1 : 1);
    return check_symbol(first_symbol_of(run, base) + (high ? HIGH_SYMBOL : granule), distance);
}

/* Memory.  */

check_value check_written_back(check_run *run, check_side side, rtx mem)
{
    rtx address = XEXP(mem, 0);
    rtx_code code = GET_CODE(address);
    if (code == PRE_MODIFY || code == POST_MODIFY)
        return check_value_of(run, side, XEXP(address, 1), Pmode, 0);
    int64_t size = size_of(run, GET_MODE(mem));
    return check_offset(check_value_of(run, side, XEXP(address, 0), Pmode, 0),
                        code == PRE_INC || code == POST_INC ? size : -size);
}

check_value check_start_of(check_run *run, check_side side, rtx mem)
{
    rtx address = XEXP(mem, 0);
    if (GET_CODE(address) != PRE_INC && GET_CODE(address) != PRE_DEC)
        return check_value_of(run, side, address, Pmode, 0);
    return check_written_back(run, side, mem);
}

check_value check_address_of(check_run *run, check_side side, rtx mem, unsigned granule)
{
    int64_t byte = granule * granule_bytes(run, GET_MODE(mem));
    return check_offset(check_start_of(run, side, mem),
                        BYTES_BIG_ENDIAN ? size_of(run, GET_MODE(mem)) - 1 - byte : byte);
}

/* True if ADDRESS is OFFSET bytes from the soft frame pointer.  */
static bool in_frame(check_run *run, check_value address, int64_t *offset)
{
    address = check_simplify(run->core, address);
    *offset = address.offset;
    return address.kind == CHECK_SYMBOL && address.id == FRAME_SYMBOL &&
           address.width == CHECK_GRANULE;
}

/* The frame pointer lies in the middle of the space, whose last place would read as NO_ID.  */
static check_place frame_place(int64_t offset)
{
    return check_at(CHECK_FRAME,
                    (CHECK_BYTE_MASK + 1) / 2 + (BYTES_BIG_ENDIAN ? -1 - offset : offset));
}

bool check_is_spill(check_run *run, rtx mem)
{
    int64_t offset;
    return in_frame(run, check_start_of(run, NEW, mem), &offset) && offset >= run->spill_low &&
           offset < run->spill_high && offset + size_of(run, GET_MODE(mem)) <= run->spill_high;
}

check_place check_slot_place(check_run *run, rtx mem, unsigned granule)
{
    int64_t offset;
    if (!in_frame(run, check_address_of(run, NEW, mem, granule), &offset))
        return NO_ID;
    check_place place = frame_place(offset);
    if (place % CHECK_GRANULE + check_width(run, GET_MODE(mem), granule) > CHECK_GRANULE)
        return NO_ID;
    return check_is_spill(run, mem) || run->homes.contains(place) ? place : NO_ID;
}

static check_place home_place(check_run *run, rtx mem, unsigned granule)
{
    return frame_place(check_simplify(run->core, check_address_of(run, OLD, mem, granule)).offset);
}

check_value check_home_value(check_run *run, rtx mem, unsigned granule)
{
    uint32_t symbol = FIRST_HOME_SYMBOL + (home_place(run, mem, granule) & CHECK_BYTE_MASK);
    return check_narrow(check_symbol(symbol, 0), check_width(run, GET_MODE(mem), granule));
}

void check_add_home(check_run *run, rtx mem)
{
    for (unsigned granule = 0; granule < check_granules(run, GET_MODE(mem)); granule++) {
        check_value value = check_home_value(run, mem, granule);
        run->homes.add(home_place(run, mem, granule));
        check_write(run->core, home_place(run, mem, granule), value.width, value);
    }
}

/* The object that lies *OFFSET bytes from ANCHOR, or null.  *OFFSET then counts from its start.  */
static rtx anchored_constant(check_run *run, rtx anchor, uint64_t *offset)
{
    int64_t wanted = SYMBOL_REF_BLOCK_OFFSET(anchor) + *offset;
    for (rtx label : SYMBOL_REF_BLOCK(anchor)->objects) {
        *offset = wanted - SYMBOL_REF_BLOCK_OFFSET(label);
        if (CONSTANT_POOL_ADDRESS_P(label) &&
            *offset < (uint64_t)size_of(run, get_pool_mode(label)))
            return label;
    }
    return nullptr;
}

/* A granule of MEM if that lies in the constant pool, or else nothing.  */
static check_value pool_value(check_run *run, check_side side, rtx mem, unsigned granule)
{
    check_value address = check_simplify(run->core, check_address_of(run, side, mem, granule));
    uint32_t symbol = address.id - FIRST_CONSTANT_SYMBOL, index = symbol / SYMBOLS_PER_CONSTANT;
    if (address.kind != CHECK_SYMBOL || index >= run->symbols.len || symbol % SYMBOLS_PER_CONSTANT)
        return check_nothing();
    rtx label = run->symbols.at[index];
    if (SYMBOL_REF_P(label) && SYMBOL_REF_ANCHOR_P(label) && MEM_READONLY_P(mem))
        label = anchored_constant(run, label, &address.offset);
    if (!label || !SYMBOL_REF_P(label) || !CONSTANT_POOL_ADDRESS_P(label))
        return check_nothing();
    machine_mode mode = get_pool_mode(label);
    uint64_t byte = BYTES_BIG_ENDIAN ? size_of(run, mode) - 1 - address.offset : address.offset;
    uint64_t each = granule_bytes(run, mode);
    if (byte % each || byte >= (uint64_t)size_of(run, mode))
        return check_nothing();
    return check_value_of(run, side, get_pool_constant(label), mode, byte / each);
}

static check_value memory_value(check_run *run, check_side side, rtx mem, unsigned granule)
{
    check_place place = side == NEW ? check_slot_place(run, mem, granule) : NO_ID;
    if (place != NO_ID)
        return check_gather(run->core, place, check_width(run, GET_MODE(mem), granule));
    check_value constant = pool_value(run, side, mem, granule);
    check_value load = check_apply(run->core, MEM, check_address_of(run, side, mem, granule),
                                   check_symbol(NUMBER_SYMBOL, run->epoch));
    check_equate(run->core, load, constant);
    return load;
}

/* Arithmetic: enough for addresses and for the sequences that build constants.  */

static rtx as_const_int(check_run *run, check_value value, machine_mode mode)
{
    value = check_simplify(run->core, value);
    bool known = value.kind == CHECK_SYMBOL && value.id == NUMBER_SYMBOL &&
                 value.width >= size_of(run, mode);
    return known ? gen_int_mode(value.offset, mode) : nullptr;
}

static machine_mode operand_mode(rtx x, int index)
{
    return GET_MODE(XEXP(x, index)) == VOIDmode ? GET_MODE(x) : GET_MODE(XEXP(x, index));
}

/* X, whose operands have the values LEFT and RIGHT, if it is a constant.  */
static rtx fold(check_run *run, rtx x, check_value left, check_value right)
{
    if (GET_CODE(x) == LO_SUM) {
        check_value high = check_simplify(run->core, left);
        bool matches = high.kind == CHECK_SYMBOL && high.id == right.id + HIGH_SYMBOL;
        return matches ? XEXP(x, 1) : nullptr;
    }
    rtx first = as_const_int(run, left, operand_mode(x, 0));
    if (first && UNARY_P(x))
        return simplify_const_unary_operation(GET_CODE(x), GET_MODE(x), first, operand_mode(x, 0));
    rtx second = first ? as_const_int(run, right, operand_mode(x, 1)) : nullptr;
    return second ? simplify_const_binary_operation(GET_CODE(x), GET_MODE(x), first, second)
                  : nullptr;
}

static check_value arithmetic_value(check_run *run, check_side side, rtx x)
{
    rtx_code code = GET_CODE(x);
    check_value left = check_value_of(run, side, XEXP(x, 0), operand_mode(x, 0), 0);
    check_value right =
        UNARY_P(x) ? check_nothing() : check_value_of(run, side, XEXP(x, 1), operand_mode(x, 1), 0);
    if (code == PLUS && poly_int_rtx_p(XEXP(x, 1)))
        return check_offset(left, right.offset);
    if (code == PLUS)
        return check_apply(run->core, CHECK_ADD, left, right);
    rtx number = code == MINUS ? as_const_int(run, right, GET_MODE(x)) : nullptr;
    if (number)
        return check_apply(run->core, CHECK_ADD, left,
                           check_symbol(NUMBER_SYMBOL, -UINTVAL(number)));
    rtx constant = fold(run, x, left, right);
    if (code == MULT && CONST_INT_P(XEXP(x, 1)) && pow2p_hwi(UINTVAL(XEXP(x, 1)))) {
        code = ASHIFT;
        right = check_symbol(NUMBER_SYMBOL, exact_log2(UINTVAL(XEXP(x, 1))));
    }
    if (code == ASHIFT)
        right = check_narrow(right, 1);
    uint32_t operation = (operand_mode(x, 0) << 8 | GET_MODE(x)) << 8 | code;
    if (code == ASHIFT && GET_MODE(x) == DImode)
        operation = CHECK_SHIFT_LEFT;
    check_value folded = constant ? constant_value(run, constant, GET_MODE(x), 0) : check_nothing();
    check_value result = check_apply(run->core, operation, left, right);
    check_equate(run->core, result, folded);
    return result;
}

static bool is_word_arithmetic(rtx x)
{
    if (!UNARY_P(x) && !ARITHMETIC_P(x) && GET_CODE(x) != LO_SUM)
        return false;
    for (machine_mode mode : {GET_MODE(x), operand_mode(x, 0)})
        if (!HWI_COMPUTABLE_MODE_P(mode))
            return false;
    return true;
}

/* A short tuple of predicates has smaller granules than the integer that it may be taken for.  */
static check_value subreg_value(check_run *run, check_side side, rtx x, unsigned granule)
{
    rtx inner = SUBREG_REG(x);
    int64_t each = granule_bytes(run, GET_MODE(inner)), wanted = granule_bytes(run, GET_MODE(x));
    int64_t byte = bytes_below(run, x) + granule * wanted;
    check_value value = check_value_of(run, side, inner, GET_MODE(inner), byte / each);
    if (byte % each) {
        value = check_slice(run->core, value, byte % each);
        return value.width && wanted < each ? value : check_fresh(run->core);
    }
    for (int64_t done = each; done < wanted && value.width == done; done += each)
        value = check_pack(run->core, value,
                           check_value_of(run, side, inner, GET_MODE(inner), (byte + done) / each));
    return value;
}

static check_value wide_value(check_run *run, check_side side, rtx x, machine_mode mode,
                              unsigned granule)
{
    switch (GET_CODE(x)) {
    case REG:
        return register_value(run, side, x, granule);
    case SUBREG:
        return subreg_value(run, side, x, granule);
    case MEM:
        return memory_value(run, side, x, granule);
    case SCRATCH:
        return check_nothing();
    case POST_INC:
    case POST_DEC:
    case POST_MODIFY:
        return check_value_of(run, side, XEXP(x, 0), mode, granule);
    case PRE_MODIFY:
        return check_value_of(run, side, XEXP(x, 1), mode, granule);
    case UNSPEC:
        /* SVE has some moves only under a predicate, which this marks as all true.  */
        if (XINT(x, 1) == UNSPEC_PRED_X && XVECLEN(x, 0) == 2 && OBJECT_P(XVECEXP(x, 0, 1)))
            return check_value_of(run, side, XVECEXP(x, 0, 1), mode, granule);
        return check_fresh(run->core);
    default:
        if (CONSTANT_P(x))
            return constant_value(run, x, mode, granule);
        return is_word_arithmetic(x) ? arithmetic_value(run, side, x) : check_fresh(run->core);
    }
}

check_value check_value_of(check_run *run, check_side side, rtx x, machine_mode mode,
                           unsigned granule)
{
    mode = GET_MODE(x) == VOIDmode ? mode : GET_MODE(x);
    unsigned width = check_width(run, mode, granule);
    return width ? check_narrow(wide_value(run, side, x, mode, granule), width) : check_nothing();
}

/* Writing.  */

static void add_effect(check_run *run, check_place place, unsigned size, check_value value)
{
    VEC_PUSH(run->pool, run->effects, {place, size, value});
}

/* A write to some granules of REG spoils the rest of the hard registers that they lie in, or of
   the parts of a pseudo that would each fill one.  */
static void spoil(check_run *run, check_side side, rtx reg, unsigned first, unsigned end)
{
    bool hard = HARD_REGISTER_P(reg);
    unsigned span = hard ? granules_in_register(run, REGNO(reg))
                         : at_length(run, REGMODE_NATURAL_SIZE(GET_MODE(reg))) / CHECK_GRANULE;
    check_place spoiled = NO_ID;
    for (unsigned granule = first; span > 1 && granule < end; granule++) {
        check_place start = register_place(run, side, reg, granule);
        start -= hard ? start % CHECK_REGISTER_BYTES : granule % span * CHECK_GRANULE;
        unsigned count = hard ? span : MIN(span, check_granules(run, GET_MODE(reg)));
        for (unsigned i = 0; start != spoiled && i < count; i++)
            add_effect(run, start + i * CHECK_GRANULE, CHECK_GRANULE, check_nothing());
        spoiled = start;
    }
}

/* The first element of a partial SVE vector can also be read as a scalar, from the low end of its
   hard register.  VALUE is the first granule of REG.  */
static void assign_first_element(check_run *run, check_side side, rtx reg, check_value value)
{
    check_place place = register_place(run, side, reg, 0);
    if (HARD_REGISTER_P(reg) && !BYTES_BIG_ENDIAN && place % CHECK_REGISTER_BYTES)
        add_effect(run, place - place % CHECK_REGISTER_BYTES, CHECK_GRANULE,
                   check_narrow(value, GET_MODE_UNIT_SIZE(GET_MODE(reg))));
}

void check_assign(check_run *run, check_side side, rtx x, unsigned granule, check_value value)
{
    unsigned width = check_width(run, GET_MODE(x), granule);
    if (MEM_P(x)) {
        check_place place = check_slot_place(run, x, granule);
        if (place != NO_ID)
            add_effect(run, place, width, value);
        return;
    }
    rtx reg = SUBREG_P(x) ? SUBREG_REG(x) : x;
    int64_t each = granule_bytes(run, GET_MODE(reg)), given = granule_bytes(run, GET_MODE(x));
    int64_t below = SUBREG_P(x) ? bytes_below(run, x) : 0;
    int64_t end =
        MIN(CEIL(below + size_of(run, GET_MODE(x)), each), check_granules(run, GET_MODE(reg)));
    if (granule == 0)
        spoil(run, side, reg, below / each, end);
    int64_t byte = below + granule * given, within = given < each ? byte % each : 0;
    for (unsigned done = 0; done < width && (byte + done) / each < end; done += each)
        add_effect(run, register_place(run, side, reg, (byte + done) / each) + within,
                   CHECK_GRANULE - within,
                   check_narrow(check_slice(run->core, value, done), MIN(width - done, each)));
    if (byte == 0 && VECTOR_MODE_P(GET_MODE(reg)))
        assign_first_element(run, side, reg, value);
}
