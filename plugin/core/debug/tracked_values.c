#include <assert.h>

#include "core/debug/tracked_values.h"

static bool is_shared(unsigned kind)
{
    return kind >= VT_SUM;
}

static vt_id *chain_of(const vt_values *values, const vt_value *value)
{
    const uint64_t odd = 0x9e3779b97f4a7c15;
    uint64_t hash = (value->label * odd + ((uint64_t)value->a << 32 | value->b)) * odd;
    hash = (hash + value->c + ((uint64_t)value->bits << 32)) * odd;
    return &values->chains[hash >> 32 & values->mask];
}

/* The newest value heads its chain, which lets vt_values_truncate take it off again.  */
static void enter(vt_values *values, vt_id id)
{
    vt_id *chain = chain_of(values, vt_at(values, id));
    values->all.at[id].next = *chain;
    *chain = id;
}

static void make_chains(vt_values *values, uint32_t count)
{
    while (values->mask < count)
        values->mask = 2 * values->mask + 1;
    values->chains = ARENA_ZERO(values->pool, vt_id, values->mask + 1);
    for (vt_id id = 0; id < values->all.len; id++)
        if (is_shared(vt_at(values, id)->kind))
            enter(values, id);
}

vt_values vt_values_start(arena *pool, uint32_t expected)
{
    vt_values values = {.pool = pool};
    VEC_RESERVE(pool, values.all, expected);
    VEC_PUSH(pool, values.all, {.kind = VT_NONE});
    VEC_PUSH(pool, values.all, {.kind = VT_ZERO});
    VEC_PUSH(pool, values.all, {.kind = VT_FRAME, .bits = 64});
    make_chains(&values, expected);
    return values;
}

void vt_values_truncate(vt_values *values, uint32_t count)
{
    for (; values->all.len > count; values->all.len--)
        if (is_shared(VEC_LAST(values->all).kind))
            *chain_of(values, &VEC_LAST(values->all)) = VEC_LAST(values->all).next;
}

vt_id vt_intern(vt_values *values, vt_value value)
{
    if (value.kind == VT_FRAME)
        return VT_FRAME;
    if (is_shared(value.kind)) {
        if (values->all.len > values->mask)
            make_chains(values, 2 * values->all.len);
        vt_id *chain = chain_of(values, &value);
        for (vt_id id = *chain; id; id = vt_at(values, id)->next) {
            const vt_value *other = vt_at(values, id);
            if (other->label == value.label && other->a == value.a && other->b == value.b &&
                other->c == value.c && other->bits == value.bits && other->kind == value.kind)
                return id;
        }
        value.next = *chain;
        *chain = values->all.len;
    }
    VEC_PUSH(values->pool, values->all, value);
    return values->all.len - 1;
}

static uint64_t with_sign(uint64_t number, unsigned bits)
{
    return bits >= 64 ? number : (uint64_t)((int64_t)(number << (64 - bits)) >> (64 - bits));
}

vt_sum vt_low_sum(const vt_values *values, vt_id id, unsigned bits)
{
    vt_sum sum = vt_as_sum(values, id);
    assert(bits <= sum.bits);
    if (bits == sum.bits)
        return sum;
    for (vt_id core; (core = vt_core(values, sum.root)) && vt_bits(values, core) >= bits;) {
        vt_sum inner = vt_as_sum(values, core);
        sum = (vt_sum){inner.root, bits, sum.offset + inner.offset, sum.scaled + inner.scaled};
    }
    return (vt_sum){sum.root, bits, with_sign(sum.offset, bits), with_sign(sum.scaled, bits)};
}

vt_id vt_from_sum(vt_values *values, vt_sum sum)
{
    uint64_t offset = with_sign(sum.offset, sum.bits), scaled = with_sign(sum.scaled, sum.bits);
    assert(sum.bits <= 64 || !(offset | scaled));
    if (!(offset | scaled) && sum.bits == vt_bits(values, sum.root))
        return sum.root;
    return vt_intern(values, (vt_value){offset, sum.root, (vt_id)(scaled >> 32), (vt_id)scaled, 0,
                                        (uint16_t)sum.bits, VT_SUM});
}

vt_id vt_plus(vt_values *values, vt_id id, unsigned bits, uint64_t offset, uint64_t scaled)
{
    if (!bits || bits > vt_bits(values, id))
        return VT_NONE;
    vt_sum sum = vt_low_sum(values, id, bits);
    return vt_from_sum(values, (vt_sum){sum.root, bits, sum.offset + offset, sum.scaled + scaled});
}

vt_id vt_low(vt_values *values, vt_id id, unsigned bits)
{
    return bits == vt_bits(values, id) ? id : vt_plus(values, id, bits, 0, 0);
}

vt_id vt_pair(vt_values *values, vt_id first, vt_id second)
{
    if (!first || !second)
        return VT_NONE;
    uint16_t bits = (uint16_t)(vt_bits(values, first) + vt_bits(values, second));
    return vt_intern(values, (vt_value){.kind = VT_PAIR, .bits = bits, .a = first, .b = second});
}

vt_id vt_object(vt_values *values, vt_id address, unsigned bits)
{
    vt_value object = {.kind = VT_OBJECT, .bits = (uint16_t)bits, .a = address};
    return address ? vt_intern(values, object) : VT_NONE;
}

vt_id vt_part(vt_values *values, const vt_token *token, vt_id whole)
{
    if (vt_at(values, whole)->kind != VT_PAIR)
        return token->kind ? vt_low(values, whole, token->bits) : VT_NONE;
    unsigned start = 8 * token->detail;
    while (start || vt_bits(values, whole) != token->bits) {
        const vt_value *pair = vt_at(values, whole);
        if (pair->kind != VT_PAIR)
            return VT_NONE;
        bool is_in_first = start < vt_bits(values, pair->a);
        start -= is_in_first ? 0 : vt_bits(values, pair->a);
        whole = is_in_first ? pair->a : pair->b;
    }
    return whole;
}

static bool is_plain_number(vt_sum sum)
{
    return sum.root == VT_ZERO && !sum.scaled;
}

static bool shifts_exactly(uint64_t number, uint64_t count)
{
    return number == with_sign(number, 32) && count < 32 && !(number % (1U << count));
}

/* Works out what a prologue may do to numbers, and every sum with a number.  The root is VT_NONE if
   this is neither.  */
static vt_sum fold(vt_rule rule, unsigned bits, vt_sum x, vt_sum y)
{
    vt_sum number = {VT_ZERO, bits, 0, 0};
    uint64_t factor;
    if (rule == VT_ADD && y.root == VT_ZERO)
        return (vt_sum){x.root, bits, x.offset + y.offset, x.scaled + y.scaled};
    if (rule == VT_SUBTRACT && (y.root == VT_ZERO || y.root == x.root))
        return (vt_sum){y.root == x.root ? VT_ZERO : x.root, bits, x.offset - y.offset,
                        x.scaled - y.scaled};
    if (x.root != VT_ZERO || (rule != VT_NEGATE && !is_plain_number(y)))
        return (vt_sum){0};
    switch (rule) {
    case VT_SHIFT_RIGHT_SIGNED:
        if (bits < 64 || !shifts_exactly(x.offset, y.offset) || !shifts_exactly(x.scaled, y.offset))
            return (vt_sum){0};
        return (vt_sum){VT_ZERO, bits, (uint64_t)((int64_t)x.offset >> y.offset),
                        (uint64_t)((int64_t)x.scaled >> y.offset)};
    case VT_SHIFT_LEFT:
        if (y.offset >= bits)
            return (vt_sum){0};
        factor = (uint64_t)1 << y.offset;
        break;
    case VT_MULTIPLY:
    case VT_NEGATE:
        factor = rule == VT_NEGATE ? UINT64_MAX : y.offset;
        break;
    default:
        number.offset = rule == VT_AND  ? x.offset & y.offset
                        : rule == VT_OR ? x.offset | y.offset
                        : rule == VT_SIGN_EXTEND || x.bits == 64
                            ? x.offset
                            : x.offset % ((uint64_t)1 << x.bits);
        return x.scaled ? (vt_sum){0} : number;
    }
    return (vt_sum){VT_ZERO, bits, x.offset * factor, x.scaled * factor};
}

static bool commutes(vt_rule rule)
{
    return rule == VT_COMMUTATIVE || (rule >= VT_ADD && rule <= VT_OR);
}

vt_id vt_apply(vt_values *values, const vt_token *token, const vt_id *operands)
{
    vt_id ids[3] = {VT_NONE, VT_NONE, VT_NONE};
    assert(token->detail >= 1 && token->detail <= 3);
    for (unsigned i = 0; i < token->detail; i++)
        if (!(ids[i] = operands[i]))
            return VT_NONE;
    vt_sum x = vt_as_sum(values, ids[0]), y = vt_as_sum(values, operands[token->detail > 1]);
    /* A number goes last, and otherwise the newer value does.  */
    if (commutes(token->kind) && !is_plain_number(y) &&
        (x.root == VT_ZERO || (y.root != VT_ZERO && ids[0] > ids[1]))) {
        vt_sum held = x;
        x = y;
        y = held;
        ids[0] = operands[1];
        ids[1] = operands[0];
    }
    if (token->kind > VT_COMMUTATIVE && token->bits <= 64) {
        vt_sum folded = fold(token->kind, token->bits, x, y);
        if (folded.root)
            return vt_from_sum(values, folded);
    }
    bool extends = token->kind == VT_ZERO_EXTEND || token->kind == VT_SIGN_EXTEND;
    return vt_intern(values, (vt_value){token->label, ids[0], ids[1], ids[2], 0, token->bits,
                                        extends ? VT_EXTENSION : VT_OPERATION});
}
