#include "core/check/algebra.h"

enum { SYMBOL, NUMBER, PAIR, LOW, PAD, OFFSET, SIGNED, SELECTION, SUM, PRODUCT, OPERATION };

/* Term 0 is nothing.  */
void alg_reset(algebra *a)
{
    VEC_EACH (slot, a->filled)
        a->table[*slot] = 0;
    a->filled.len = a->nodes.len = 0;
    alg_symbol(a, 0, false);
}

static alg_term add_node(algebra *a, alg_node node)
{
    node.is_sign_extended |= node.width < 32;
    node.first_access = node.last_access = NO_ID;
    VEC_PUSH(a->pool, a->nodes, node);
    return a->nodes.len - 1;
}

alg_term alg_symbol(algebra *a, unsigned width, bool is_sign_extended)
{
    return add_node(
        a,
        (alg_node){.kind = SYMBOL, .width = (uint16_t)width, .is_sign_extended = is_sign_extended});
}

static uint32_t find_slot(const algebra *a, const alg_node *node)
{
    const uint64_t odd = 0x9e3779b97f4a7c15;
    uint64_t hash =
        ((node->label * odd + node->a) * odd + node->b + ((uint64_t)node->kind << 32)) * odd;
    for (uint32_t slot = (uint32_t)(hash >> 32);; slot++) {
        slot &= a->table_size - 1;
        const alg_node *other = alg_at(a, a->table[slot]);
        if (!a->table[slot] || (other->label == node->label && other->a == node->a &&
                                other->b == node->b && other->kind == node->kind))
            return slot;
    }
}

static void grow_table(algebra *a)
{
    const alg_term *old = a->table;
    a->table_size = a->table_size ? 4 * a->table_size : 1024;
    a->table = ARENA_ZERO(a->pool, alg_term, a->table_size);
    VEC_EACH (slot, a->filled) {
        alg_term term = old[*slot];
        *slot = find_slot(a, alg_at(a, term));
        a->table[*slot] = term;
    }
}

static alg_term intern(algebra *a, unsigned kind, uint64_t label, alg_term x, alg_term y,
                       unsigned width, bool is_sign_extended)
{
    if (2 * a->filled.len >= a->table_size)
        grow_table(a);
    alg_node node = {label, x, y, (uint8_t)kind, is_sign_extended, (uint16_t)width, 0, 0};
    uint32_t slot = find_slot(a, &node);
    if (!a->table[slot]) {
        a->table[slot] = add_node(a, node);
        VEC_PUSH(a->pool, a->filled, slot);
    }
    return a->table[slot];
}

static unsigned width_of_number(uint64_t number)
{
    return number ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

static unsigned least(unsigned x, unsigned y)
{
    return x < y ? x : y;
}

static unsigned greatest(unsigned x, unsigned y)
{
    return x > y ? x : y;
}

alg_term alg_number(algebra *a, uint64_t number)
{
    return intern(a, NUMBER, number, 0, 0, width_of_number(number),
                  (int64_t)number == (int32_t)number);
}

alg_term alg_pair(algebra *a, alg_term first, alg_term second)
{
    return intern(a, PAIR, 0, first, second, ALG_WHOLE, false);
}

static alg_term select_between(algebra *a, alg_term condition, alg_term x, alg_term y)
{
    unsigned width = greatest(alg_at(a, x)->width, alg_at(a, y)->width);
    return intern(a, SELECTION, 0, condition, alg_pair(a, x, y), width, false);
}

/* Less than a word of a selection is the selection of those parts, down to so many levels.  */
enum { SELECTIONS_ENTERED = 6 };

static alg_term low_part(algebra *a, unsigned bits, alg_term value, unsigned levels)
{
    for (;;) {
        alg_node node = *alg_at(a, value);
        if (node.width <= bits)
            return value;
        if (node.kind == NUMBER)
            return alg_number(a, node.label & (UINT64_MAX >> (64 - bits)));
        if (node.kind == SELECTION && bits < 32 && levels) {
            alg_node arms = *alg_at(a, node.b);
            alg_term first = low_part(a, bits, arms.a, levels - 1);
            return select_between(a, node.a, first, low_part(a, bits, arms.b, levels - 1));
        }
        if ((node.kind != LOW && node.kind != PAD && node.kind != SIGNED) ||
            bits > (uint16_t)node.label)
            return intern(a, LOW, bits, value, 0, bits, false);
        value = node.a;
    }
}

alg_term alg_low(algebra *a, unsigned bits, alg_term value)
{
    return bits ? low_part(a, bits, value, SELECTIONS_ENTERED) : alg_number(a, 0);
}

alg_term alg_pad(algebra *a, unsigned width, unsigned bits, alg_term value, alg_term salt)
{
    value = alg_low(a, bits, value);
    return bits >= width ? value : intern(a, PAD, width << 16 | bits, value, salt, width, false);
}

alg_term alg_base(const algebra *a, alg_term value, int64_t *offset)
{
    const alg_node *node = alg_at(a, value);
    *offset = node->kind == OFFSET || node->kind == NUMBER ? (int64_t)node->label : 0;
    return node->kind == OFFSET || node->kind == NUMBER ? node->a : value;
}

alg_term alg_offset(algebra *a, alg_term base, int64_t offset)
{
    int64_t earlier;
    base = alg_base(a, base, &earlier);
    uint64_t sum = (uint64_t)earlier + (uint64_t)offset;
    if (!base || !sum)
        return base ? base : alg_number(a, sum);
    unsigned width = least(greatest(alg_at(a, base)->width, width_of_number(sum)) + 1, 64);
    return intern(a, OFFSET, sum, base, 0, width, false);
}

/* To 64 bits.  */
static alg_term sign_extend(algebra *a, unsigned from, alg_term value)
{
    value = alg_low(a, from, value);
    alg_node node = *alg_at(a, value);
    if (node.width < from)
        return value;
    if (node.kind == NUMBER)
        return alg_number(a, node.label | UINT64_MAX << (from - 1));
    if (from == 32 && node.kind == LOW && node.label == 32 && alg_at(a, node.a)->is_sign_extended)
        return node.a;
    return intern(a, SIGNED, from, value, 0, 64, from <= 32);
}

static bool is_mask(uint64_t number)
{
    return !(number & (number + 1));
}

static alg_term apply_arithmetic(algebra *a, alg_rule rule, uint64_t label, unsigned bits,
                                 alg_term x, alg_term y)
{
    x = alg_low(a, bits, x);
    y = alg_low(a, bits, y);
    if (alg_at(a, y)->kind != NUMBER && (alg_at(a, x)->kind == NUMBER || x > y)) {
        alg_term held = x;
        x = y;
        y = held;
    }
    alg_node first = *alg_at(a, x), second = *alg_at(a, y);
    if (second.kind == NUMBER && rule == ALG_ADD && bits == 64)
        return alg_offset(a, x, (int64_t)second.label);
    if (second.kind == NUMBER && rule == ALG_AND && is_mask(second.label))
        return alg_low(a, second.width, x);
    if (first.kind == NUMBER && rule == ALG_AND && is_mask(first.label))
        return alg_low(a, first.width, y);
    unsigned width = rule == ALG_AND ? least(first.width, second.width)
                                     : greatest(first.width, second.width) + (rule == ALG_ADD);
    return intern(a, rule == ALG_ADD && bits == 64 ? SUM : OPERATION, label, least(x, y),
                  greatest(x, y), least(width, bits), false);
}

bool alg_is_number(const algebra *a, alg_term term)
{
    return alg_at(a, term)->kind == NUMBER;
}

alg_term alg_scale(algebra *a, alg_term value, uint64_t factor)
{
    return intern(a, PRODUCT, factor, alg_low(a, 64, value), 0, 64, false);
}

/* Sums of more terms than this are not compared.  */
enum { MOST_SUMMANDS = 64 };

typedef struct linear_form {
    alg_term terms[MOST_SUMMANDS];
    uint64_t factors[MOST_SUMMANDS], constant;
    unsigned count;
} linear_form;

static void add_summand(linear_form *form, alg_term term, uint64_t factor)
{
    unsigned i = 0;
    while (i < form->count && form->terms[i] != term)
        i++;
    form->count += i == form->count;
    form->terms[i] = term;
    form->factors[i] += factor;
}

/* A term is made after its operands, so expanding the latest one first lets equal ones cancel.  */
bool alg_are_equal_sums(const algebra *a, alg_term x, alg_term y)
{
    linear_form form = {0};
    add_summand(&form, x, 1);
    add_summand(&form, y, UINT64_MAX);
    while (form.count + 2 <= MOST_SUMMANDS) {
        unsigned latest = NO_ID;
        for (unsigned i = 0; i < form.count; i++)
            if (form.factors[i] && (latest == NO_ID || form.terms[i] > form.terms[latest]))
                latest = i;
        if (latest == NO_ID)
            return !form.constant;
        const alg_node *node = alg_at(a, form.terms[latest]);
        uint64_t factor = form.factors[latest];
        form.factors[latest] = 0;
        if (node->kind == NUMBER || node->kind == OFFSET)
            form.constant += factor * node->label;
        else if (node->kind != SUM && node->kind != PRODUCT)
            return false;
        if (node->kind != NUMBER)
            add_summand(&form, node->a, node->kind == PRODUCT ? factor * node->label : factor);
        if (node->kind == SUM)
            add_summand(&form, node->b, factor);
    }
    return false;
}

alg_term alg_apply(algebra *a, alg_rule rule, uint64_t label, unsigned bits,
                   const alg_term *operands, unsigned count)
{
    switch (rule) {
    case ALG_SIGN_EXTEND:
        return alg_low(a, bits, sign_extend(a, (unsigned)label, operands[0]));
    case ALG_SELECT: {
        alg_term first = alg_low(a, bits, operands[1]);
        return select_between(a, operands[0], first, alg_low(a, bits, operands[2]));
    }
    case ALG_COMMUTATIVE:
        return intern(a, OPERATION, label, least(operands[0], operands[1]),
                      greatest(operands[0], operands[1]), bits, false);
    case ALG_OPAQUE: {
        /* One label may come with several widths, so the width is an operand too.  */
        alg_term list = alg_number(a, bits);
        for (unsigned i = 0; i < count; i++)
            list = alg_pair(a, list, operands[i]);
        return intern(a, OPERATION, label, list, 0, bits, false);
    }
    default:
        return apply_arithmetic(a, rule, label, bits, operands[0], operands[1]);
    }
}
