#include "core/ra/model/constraints.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>

/* What `?' and `!' add to an alternative, in quarters of an instruction.  */
enum { MILD_PENALTY = 2, SEVERE_PENALTY = 40, MAX_PENALTY = 200 };

/* Some patterns take it, but no value is ever put there.  */
enum { STACK_POINTER = 31 };

typedef struct decoder {
    letter_lookup *look_up;
    arena *pool;
    pattern_facts *facts;
    ra_rule *rules;
    uint8_t *penalties, *matches;
} decoder;

static void add_test(arena *pool, test_vec *tests, constraint_test added)
{
    VEC_EACH (test, *tests)
        if (test->number == added.number) {
            test->alternatives |= added.alternatives;
            return;
        }
    *VEC_ADD(pool, *tests) = added;
}

/* Gives the length of the letter at TEXT.  */
static unsigned decode_letter(const decoder *d, operand_facts *operand, ra_rule *rule,
                              const char *text, alternative_set bit)
{
    constraint_letter letter = d->look_up(text);
    constraint_test test = {letter.number, bit};
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        rule->regs[bank] |= letter.regs[bank];
        if (letter.regs[bank] & ~(bank == RA_GENERAL ? 1U << STACK_POINTER : 0))
            operand->reg |= bit;
    }
    switch (letter.kind) {
    case LETTER_UNKNOWN:
        operand->irregular |= bit;
        return letter.length;
    case LETTER_ANYTHING:
        operand->anything |= bit;
        break;
    case LETTER_ANY_MEMORY:
        operand->any_memory |= bit;
        operand->some_memory |= bit;
        break;
    case LETTER_REGISTER:
        add_test(d->pool, &operand->register_tests, test);
        break;
    case LETTER_ADDRESS:
        operand->address |= bit;
        add_test(d->pool, &operand->address_tests, test);
        break;
    case LETTER_MEMORY:
        operand->some_memory |= bit;
        add_test(d->pool, &operand->memory_tests, test);
        break;
    case LETTER_CONSTANT:
        add_test(d->pool, &operand->constant_tests, test);
        break;
    }
    add_test(d->pool, &operand->letters, test);
    return letter.length;
}

static void add_penalty(const decoder *d, unsigned alternative, unsigned penalty)
{
    penalty += d->penalties[alternative];
    d->penalties[alternative] = (uint8_t)(penalty < MAX_PENALTY ? penalty : MAX_PENALTY);
}

/* Decodes the letter, number or modifier at TEXT, and gives its length.  */
static size_t decode_token(const decoder *d, unsigned position, unsigned alternative,
                           const char *text)
{
    operand_facts *operand = &d->facts->operands[position];
    unsigned index = alternative * d->facts->form.n_positions + position;
    alternative_set bit = (alternative_set)1 << alternative;
    ra_rule *rule = &d->rules[index];
    if (isdigit((unsigned char)*text) || strchr("#&g", *text))
        operand->irregular |= bit;
    if (isdigit((unsigned char)*text)) {
        char *end;
        unsigned long match = strtoul(text, &end, 10);
        d->matches[index] = match < d->facts->form.n_positions ? (uint8_t)match : RA_NO_TIE;
        operand->tied |= bit;
        d->facts->intricate |= bit;
        return (size_t)(end - text);
    }
    if (*text == '#')
        return strcspn(text, ",");
    if (*text == '&') {
        rule->early = true;
        d->facts->intricate |= bit;
    } else if (*text == '%') {
        if (d->facts->form.commutative == RA_NO_TIE)
            d->facts->form.commutative = (uint8_t)position;
    } else if (strchr("?^!$", *text)) {
        add_penalty(d, alternative, strchr("?^", *text) ? MILD_PENALTY : SEVERE_PENALTY);
    } else if (*text == 'g') {
        decode_letter(d, operand, rule, "r", bit);
        decode_letter(d, operand, rule, "m", bit);
        decode_letter(d, operand, rule, "i", bit);
    } else if (!strchr("=+* \t\n", *text)) {
        return decode_letter(d, operand, rule, text, bit);
    }
    return 1;
}

static void decode_operand(const decoder *d, unsigned position, const char *text)
{
    const ra_form *form = &d->facts->form;
    operand_facts *operand = &d->facts->operands[position];
    operand->is_input = *text != '=';
    operand->is_output = *text == '=' || *text == '+';
    for (unsigned alternative = 0; alternative < form->n_alternatives; alternative++) {
        ra_rule *rule = &d->rules[alternative * form->n_positions + position];
        rule->tie = RA_NO_TIE;
        if (!*text || *text == ',')
            decode_letter(d, operand, rule, "X", (alternative_set)1 << alternative);
        while (*text && *text != ',')
            text += decode_token(d, position, alternative, text);
        text += *text == ',';
    }
}

/* A tied operand takes the registers and the memory of the one that it names.  */
static void inherit_ties(const decoder *d)
{
    const ra_form *form = &d->facts->form;
    for (unsigned index = 0; index < (unsigned)form->n_alternatives * form->n_positions; index++) {
        unsigned match = d->matches[index], position = index % form->n_positions;
        if (match == RA_NO_TIE || match == position)
            continue;
        const ra_rule *model = &d->rules[index - position + match];
        const operand_facts *other = &d->facts->operands[match];
        memcpy(d->rules[index].regs, model->regs, sizeof model->regs);
        d->rules[index].tie = other->is_output ? (uint8_t)match : model->tie;
        operand_facts *operand = &d->facts->operands[position];
        alternative_set bit = (alternative_set)1 << index / form->n_positions;
        operand->reg |= other->reg & bit;
        operand->anything |= other->anything & bit;
        operand->any_memory |= other->any_memory & bit;
        VEC_EACH (test, other->memory_tests)
            add_test(d->pool, &operand->memory_tests,
                     (constraint_test){test->number, test->alternatives & bit});
    }
}

pattern_facts *decode_constraints(const char *const *texts, unsigned n_positions,
                                  unsigned n_alternatives, letter_lookup *look_up, arena *pool)
{
    assert(n_positions < RA_IN_ADDRESS && n_alternatives > 0 && n_alternatives < 64);
    decoder d = {look_up,
                 pool,
                 ARENA_RAW(pool, pattern_facts, 1),
                 ARENA_ZERO(pool, ra_rule, n_positions * n_alternatives),
                 ARENA_ZERO(pool, uint8_t, n_alternatives),
                 ARENA_ONES(pool, uint8_t, n_positions * n_alternatives)};
    *d.facts = (pattern_facts){
        .form = {(uint8_t)n_positions, (uint8_t)n_alternatives, RA_NO_TIE, d.penalties, d.rules},
        .enabled = ((alternative_set)1 << n_alternatives) - 1,
        .matches = d.matches,
        .operands = ARENA_ZERO(pool, operand_facts, n_positions)};
    for (unsigned position = 0; position < n_positions; position++)
        decode_operand(&d, position, texts[position]);
    inherit_ties(&d);
    return d.facts;
}

static const char *next_alternative(const char *text)
{
    text += strcspn(text, ",");
    return text + (*text == ',');
}

unsigned read_write_output(const char *const *texts, unsigned input)
{
    const char *number = texts[input];
    while (*number && !isdigit((unsigned char)*number))
        number = next_alternative(number);
    unsigned long output = *number ? strtoul(number, NULL, 10) : input;
    if (output >= input || *texts[output] != '=')
        return RA_NO_TIE;
    for (const char *mine = texts[input], *theirs = texts[output] + 1; *mine;
         mine = next_alternative(mine), theirs = next_alternative(theirs)) {
        size_t length = strcspn(mine, ",");
        const char *model = isdigit((unsigned char)*mine) ? number : theirs;
        if (length != strcspn(model, ",") || strncmp(mine, model, length) != 0)
            return RA_NO_TIE;
    }
    return (unsigned)output;
}

void tie_read_write_operand(pattern_facts *facts, const char *const *texts, unsigned input)
{
    unsigned output = read_write_output(texts, input);
    for (unsigned i = 0; output != RA_NO_TIE && i < facts->form.n_alternatives; i++)
        if (!(facts->operands[input].reg >> i & 1)) {
            facts->matches[i * facts->form.n_positions + input] = (uint8_t)output;
            facts->intricate |= (alternative_set)1 << i;
        }
}

alternative_set alternatives_with_registers(const ra_form *form, unsigned position,
                                            const ra_mask starts[RA_BANKS])
{
    alternative_set found = 0;
    for (unsigned i = 0; i < form->n_alternatives; i++)
        for (unsigned bank = 0; bank < RA_BANKS; bank++)
            if (starts[bank] & form->rules[i * form->n_positions + position].regs[bank])
                found |= (alternative_set)1 << i;
    return found;
}
