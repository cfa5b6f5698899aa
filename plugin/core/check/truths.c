#include <assert.h>

#include "core/check/truths.h"

static const truth nothing = {0};

void truths_start(truths *all, arena *pool, bool is_big_endian)
{
    *all = (truths){.terms = {.pool = pool}, .is_big_endian = is_big_endian};
    alg_reset(&all->terms);
    all->frame = truth_symbol(all, 64, nothing);
}

static truth with_form(truths *all, alg_term term, unsigned bits, truth_form form)
{
    while (all->forms.len <= term)
        VEC_PUSH(all->terms.pool, all->forms, {TRUTH_PLAIN, nothing, nothing});
    all->forms.at[term] = form;
    return (truth){term, bits, 0};
}

truth_form truth_form_of(const truths *all, truth value)
{
    truth_form plain = {TRUTH_PLAIN, nothing, nothing};
    return value.term < all->forms.len ? all->forms.at[value.term] : plain;
}

static uint64_t cut(uint64_t number, unsigned bits)
{
    return bits < 64 ? number & ~(UINT64_MAX << bits) : number;
}

static int64_t signed_number(truth value)
{
    uint64_t sign = (uint64_t)1 << (value.bits - 1);
    return (int64_t)((value.number ^ sign) - sign);
}

truth truth_number(uint64_t number, unsigned bits)
{
    return bits && bits <= 64 ? (truth){0, bits, cut(number, bits)} : nothing;
}

truth truth_symbol(truths *all, unsigned bits, truth low)
{
    return with_form(all, alg_symbol(&all->terms, ALG_WHOLE, false), bits,
                     (truth_form){low.bits ? TRUTH_WIDENED : TRUTH_PLAIN, low, nothing});
}

truth truth_low(const truths *all, truth value, unsigned bits)
{
    if (!bits || bits >= value.bits)
        return bits == value.bits ? value : nothing;
    truth_form form = truth_form_of(all, value);
    if (form.kind == TRUTH_WIDENED && form.first.bits >= bits)
        return truth_plus(truth_low(all, form.first, bits), value.number);
    return (truth){value.term, bits, cut(value.number, bits)};
}

truth truth_plus(truth value, uint64_t number)
{
    if (!value.bits || (value.bits > 64 && number))
        return nothing;
    return (truth){value.term, value.bits, cut(value.number + number, value.bits)};
}

/* A number means the same in any width.  */
static alg_term as_term(truths *all, truth value)
{
    algebra *a = &all->terms;
    if (!value.term)
        return alg_number(a, (uint64_t)signed_number(value));
    return alg_pair(a, alg_pair(a, value.term, alg_number(a, value.bits)),
                    alg_number(a, value.number));
}

static alg_term compound(truths *all, uint64_t label, unsigned bits, const truth *operands,
                         unsigned count, bool commutes)
{
    alg_term terms[3];
    assert(count <= 3);
    for (unsigned i = 0; i < count; i++)
        terms[i] = as_term(all, operands[i]);
    if (commutes && terms[0] > terms[1]) {
        alg_term held = terms[0];
        terms[0] = terms[1];
        terms[1] = held;
    }
    return alg_apply(&all->terms, ALG_OPAQUE, label, bits, terms, count);
}

/* No operation has these labels.  */
static const uint64_t PAIR_LABEL = UINT64_MAX, OBJECT_LABEL = UINT64_MAX - 1;

truth truth_pair(truths *all, truth first, truth second)
{
    if (!first.bits || !second.bits)
        return nothing;
    unsigned bits = first.bits + second.bits;
    truth parts[] = {first, second, truth_number(first.bits, 64)};
    return with_form(all, compound(all, PAIR_LABEL, bits, parts, 3, false), bits,
                     (truth_form){TRUTH_PAIR, first, second});
}

truth truth_object(truths *all, truth address, unsigned size)
{
    unsigned bits = size ? 8 * size : 1;
    if (!address.bits)
        return nothing;
    return with_form(all, compound(all, OBJECT_LABEL, bits, &address, 1, false), bits,
                     (truth_form){TRUTH_OBJECT, address, nothing});
}

static truth on_numbers(truth_rule rule, unsigned bits, truth x, truth y)
{
    switch (rule) {
    case TRUTH_MULTIPLY:
        return truth_number(x.number * y.number, bits);
    case TRUTH_AND:
        return truth_number(x.number & y.number, bits);
    case TRUTH_OR:
        return truth_number(x.number | y.number, bits);
    case TRUTH_NEGATE:
        return truth_number(-x.number, bits);
    case TRUTH_SHIFT_LEFT:
        return y.number < bits ? truth_number(x.number << y.number, bits) : nothing;
    case TRUTH_SHIFT_RIGHT_SIGNED:
        return y.number < bits ? truth_number((uint64_t)(signed_number(x) >> y.number), bits)
                               : nothing;
    case TRUTH_ZERO_EXTEND:
        return truth_number(x.number, bits);
    case TRUTH_SIGN_EXTEND:
        return truth_number((uint64_t)signed_number(x), bits);
    default:
        return nothing;
    }
}

static truth simplified(truth_rule rule, unsigned bits, truth x, truth y)
{
    if (rule == TRUTH_ADD && (!x.term || !y.term))
        return x.term ? truth_plus(x, y.number) : truth_plus(y, x.number);
    if (rule == TRUTH_SUBTRACT && x.term == y.term)
        return truth_number(x.number - y.number, bits);
    if (rule == TRUTH_SUBTRACT && !y.term)
        return truth_plus(x, -y.number);
    return x.term || y.term ? nothing : on_numbers(rule, bits, x, y);
}

truth truth_apply(truths *all, truth_rule rule, uint64_t label, unsigned bits,
                  const truth *operands, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (!operands[i].bits)
            return nothing;
    truth simple =
        count && bits <= 64 ? simplified(rule, bits, operands[0], operands[count > 1]) : nothing;
    if (simple.bits || !bits)
        return simple;
    bool commutes = count == 2 && rule >= TRUTH_COMMUTATIVE && rule <= TRUTH_OR;
    alg_term term = compound(all, label, bits, operands, count, commutes);
    if (count != 1 || rule < TRUTH_ZERO_EXTEND)
        return (truth){term, bits, 0};
    return with_form(all, term, bits, (truth_form){TRUTH_WIDENED, operands[0], nothing});
}

/* Memory.  */

static truth low_end_of(const truths *all, truth address, unsigned size)
{
    return truth_plus(address, all->is_big_endian ? size : 0);
}

static truth_fact *fact_at(const truths *all, truth address, unsigned size)
{
    truth end = low_end_of(all, address, size);
    VEC_EACH (fact, all->facts)
        if (truths_agree(low_end_of(all, fact->address, fact->content.bits / 8), end))
            return fact;
    return NULL;
}

truth truth_load(const truths *all, truth address, unsigned size)
{
    const truth_fact *fact = fact_at(all, address, size);
    return fact ? truth_low(all, fact->content, 8 * size) : nothing;
}

void truth_learn(truths *all, truth_fact fact)
{
    if (!fact.address.bits || !fact.content.bits)
        return;
    truth_fact *old = fact_at(all, fact.address, fact.content.bits / 8);
    *(old ? old : VEC_ADD(all->terms.pool, all->facts)) = fact;
}

static bool may_overlap(const truths *all, const truth_fact *fact, const truth_fact *store,
                        unsigned size)
{
    truth address = store->address;
    if (size && address.bits && address.term == fact->address.term) {
        uint64_t distance = cut(fact->address.number - address.number, address.bits);
        return distance < size || cut(-distance, address.bits) < fact->content.bits / 8;
    }
    if (store->is_private || fact->is_private)
        return store->is_private && fact->is_private;
    return !size || all->may_conflict(fact->access, store->access);
}

void truth_store(truths *all, truth_fact store, unsigned size)
{
    for (uint32_t i = all->facts.len; i--;)
        if (may_overlap(all, &all->facts.at[i], &store, size))
            all->facts.at[i] = VEC_POP(all->facts);
    truth_learn(all, store);
}

void truth_forget_below(truths *all, int64_t limit)
{
    for (uint32_t i = all->facts.len; i--;)
        if (!all->facts.at[i].is_private || (int64_t)all->facts.at[i].address.number < limit)
            all->facts.at[i] = VEC_POP(all->facts);
}
