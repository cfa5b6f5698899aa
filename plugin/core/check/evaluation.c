#include "core/check/evaluation.h"

static int64_t with_sign(uint64_t number, unsigned bits)
{
    return (int64_t)(number << (64 - bits)) >> (64 - bits);
}

static uint64_t compare(uint64_t x, uint64_t y, unsigned bits)
{
    if (x == y)
        return EQ_EQUAL;
    if (with_sign(x, bits) < with_sign(y, bits))
        return x < y ? EQ_LESS_BELOW : EQ_LESS_ABOVE;
    return x < y ? EQ_GREATER_BELOW : EQ_GREATER_ABOVE;
}

/* False if the result is not known.  The caller cuts it to its width.  */
static bool calculate(const eq_token *token, uint64_t x, uint64_t y, uint64_t *result)
{
    unsigned bits = token->detail;
    switch (token->arithmetic) {
    case EQ_ADD:
        return *result = x + y, true;
    case EQ_SUBTRACT:
        return *result = x - y, true;
    case EQ_MULTIPLY:
        return *result = x * y, true;
    case EQ_AND:
        return *result = x & y, true;
    case EQ_OR:
        return *result = x | y, true;
    case EQ_XOR:
        return *result = x ^ y, true;
    case EQ_NEGATE:
        return *result = -x, true;
    case EQ_NOT:
        return *result = ~x, true;
    case EQ_SHIFT_LEFT:
        return y < bits && (*result = x << y, true);
    case EQ_SHIFT_RIGHT:
        return y < bits && (*result = x >> y, true);
    case EQ_SHIFT_RIGHT_SIGNED:
        return y < bits && (*result = (uint64_t)(with_sign(x, bits) >> y), true);
    case EQ_COMPARE:
        return *result = compare(x, y, bits), true;
    case EQ_TEST:
        return x <= EQ_EQUAL && !y && (*result = token->detail >> x & 1, true);
    default:
        return false;
    }
}

static alg_term page_of(algebra *a, alg_term address)
{
    return alg_apply(a, ALG_OPAQUE, EQ_PAGE, 64, &address, 1);
}

alg_term eq_evaluate(algebra *a, const eq_token *token, const alg_term *operands)
{
    if (token->arithmetic == EQ_UNKNOWN)
        return alg_apply(a, token->rule, token->value, token->bits, operands, token->count);
    alg_term x = operands[0], y = operands[token->count > 1];
    if (token->arithmetic == EQ_MULTIPLY && alg_is_number(a, x)) {
        x = y;
        y = operands[0];
    }
    uint64_t first = alg_at(a, x)->label, second = alg_at(a, y)->label, result = 0;
    if (alg_is_number(a, x) && alg_is_number(a, y) && calculate(token, first, second, &result))
        return alg_low(a, token->bits, alg_number(a, result));
    if (token->arithmetic == EQ_LOW_PART)
        return alg_low(a, token->bits, x);
    if (token->arithmetic == EQ_SELECT && alg_is_number(a, x))
        return alg_low(a, token->bits, operands[first ? 1 : 2]);
    if (token->bits == 64) {
        if (token->arithmetic == EQ_PAGE)
            return page_of(a, x);
        if (token->arithmetic == EQ_PAGE_SUM && x == page_of(a, y))
            return y;
        if (token->arithmetic == EQ_MULTIPLY && alg_is_number(a, y))
            return alg_scale(a, x, second);
        if (token->arithmetic == EQ_SHIFT_LEFT && alg_is_number(a, y) && second < 64)
            return alg_scale(a, x, (uint64_t)1 << second);
    }
    bool is_plain = token->arithmetic == EQ_OR || token->arithmetic == EQ_SHIFT_LEFT;
    uint64_t label = is_plain ? (uint64_t)token->arithmetic << 16 | token->bits : token->value;
    return alg_apply(a, token->rule, label, token->bits, operands, token->count);
}

alg_term eq_insert(algebra *a, unsigned bits, alg_term below, alg_term piece, unsigned shift)
{
    eq_token token = {.count = 2, .bits = (uint16_t)bits, .detail = (uint8_t)bits};
    token.arithmetic = EQ_SHIFT_LEFT;
    alg_term shifted = eq_evaluate(a, &token, (alg_term[]){piece, alg_number(a, shift)});
    token.arithmetic = EQ_OR;
    token.rule = ALG_MERGE;
    return eq_evaluate(a, &token, (alg_term[]){below, shifted});
}
