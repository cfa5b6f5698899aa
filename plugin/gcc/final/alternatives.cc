/* Finds the first alternative of a pattern whose constraints an instruction's operands meet.

   Each pattern's constraint strings are turned once into sets of alternatives:

       "r,k,m,rZ"   =>   r: {0, 3}   k: {1}   m: {2}   Z: {3}

   Registers then rule out most alternatives with a few mask operations, and the dearer tests on
   addresses and constants run only for those that remain.  Nothing here depends on the target's
   options, so the tables outlive a change of target between functions.  */
#include "gcc/gcc.h"

#include "gcc/final/final.h"

enum operand_form { KIND_REGISTER, KIND_MEMORY, KIND_OTHER, KIND_COUNT };

/* One constraint, and the alternatives in which an operand has it.  */
struct constraint_term {
    constraint_num constraint;
    alternative_mask alternatives;
};

struct operand_terms {
    alternative_mask unchecked; /* These ask nothing that the terms can answer.  */
    /* For each kind of operand, the terms that might accept it, and all their alternatives.  */
    VEC(constraint_term) terms[KIND_COUNT];
    alternative_mask possible[KIND_COUNT];
};

struct pattern_terms {
    alternative_mask intricate; /* These relate one operand to another, or take an address.  */
    operand_terms *operands;
};

static struct {
    arena memory;
    pattern_terms *by_code[NUM_INSN_CODES];
} decoded;

static void add_term(operand_terms *operand, operand_form kind, constraint_term added)
{
    operand->possible[kind] |= added.alternatives;
    VEC_EACH (known, operand->terms[kind])
        if (known->constraint == added.constraint) {
            known->alternatives |= added.alternatives;
            return;
        }
    VEC_PUSH(&decoded.memory, operand->terms[kind], added);
}

/* Files ADDED under each kind of operand that it might accept.  False if it is no plain test.  */
static bool add_constraint(operand_terms *operand, constraint_term added)
{
    bool accepts[KIND_COUNT] = {};
    switch (get_constraint_type(added.constraint)) {
    case CT_REGISTER:
        accepts[KIND_REGISTER] = true;
        break;
    case CT_MEMORY:
    case CT_RELAXED_MEMORY:
        accepts[KIND_MEMORY] = true;
        break;
    case CT_FIXED_FORM:
        insn_extra_constraint_allows_reg_mem(added.constraint, &accepts[KIND_REGISTER],
                                             &accepts[KIND_MEMORY]);
        [[fallthrough]];
    case CT_CONST_INT:
        accepts[KIND_OTHER] = true;
        break;
    default:
        return false;
    }
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (accepts[kind])
            add_term(operand, (operand_form)kind, added);
    return true;
}

/* Fills OPERAND from its constraint string TEXT, and gives the alternatives that are intricate.  */
static alternative_mask decode_operand(operand_terms *operand, const char *text)
{
    alternative_mask current = 1, nonempty = 0, intricate = 0;
    for (; *text; text += CONSTRAINT_LEN(*text, text)) {
        if (*text == ',') {
            current <<= 1;
            continue;
        }
        nonempty |= current;
        if (strchr("=+%?!*^$ \t", *text))
            continue;
        constraint_num constraint = lookup_constraint(text);
        if (constraint == CONSTRAINT__UNKNOWN || !add_constraint(operand, {constraint, current}))
            intricate |= current;
    }
    operand->unchecked = ~nonempty | intricate;
    return intricate;
}

static const pattern_terms *terms_of_pattern(int code)
{
    pattern_terms *&pattern = decoded.by_code[code];
    if (pattern)
        return pattern;
    const insn_data_d &data = insn_data[code];
    pattern = ARENA_ZERO(&decoded.memory, pattern_terms, 1);
    pattern->operands = ARENA_ZERO(&decoded.memory, operand_terms, data.n_operands);
    for (int i = 0; i < data.n_operands; i++)
        pattern->intricate |= decode_operand(&pattern->operands[i], data.operand[i].constraint);
    return pattern;
}

static bool register_meets(rtx reg, constraint_num constraint)
{
    if (!insn_extra_register_constraint(constraint))
        return constraint_satisfied_p(reg, constraint);
    const HARD_REG_SET &members = reg_class_contents[reg_class_for_constraint(constraint)];
    for (unsigned regno = REGNO(reg); regno < END_REGNO(reg); regno++)
        if (!HARD_REGISTER_NUM_P(regno) || !TEST_HARD_REG_BIT(members, regno))
            return false;
    return TEST_HARD_REG_BIT(starts_for_constraint(constraint), REGNO(reg));
}

/* Those of CANDIDATES in which OPERAND may be the register REG.  */
static alternative_mask narrow_by_register(const operand_terms *operand, rtx reg,
                                           alternative_mask candidates)
{
    alternative_mask doubtful = candidates & ~operand->unchecked;
    VEC_EACH (test, operand->terms[KIND_REGISTER])
        if ((test->alternatives & doubtful) && register_meets(reg, test->constraint))
            doubtful &= ~test->alternatives;
    return candidates & ~doubtful;
}

static operand_form kind_of_nonregister(const_rtx x)
{
    return MEM_P(x) ? KIND_MEMORY : KIND_OTHER;
}

/* True if OPERAND may be X, which is no register, in the one alternative of CANDIDATE.  */
static bool accepts_nonregister(const operand_terms *operand, rtx x, alternative_mask candidate)
{
    if (operand->unchecked & candidate)
        return true;
    VEC_EACH (test, operand->terms[kind_of_nonregister(x)])
        if ((test->alternatives & candidate) && constraint_satisfied_p(x, test->constraint))
            return true;
    return false;
}

/* True if the operands in the bit set PENDING all suit the one alternative of CANDIDATE.  */
static bool accepts_all(const pattern_terms *pattern, unsigned pending, alternative_mask candidate)
{
    for (; pending; pending &= pending - 1) {
        int i = __builtin_ctz(pending);
        if (!accepts_nonregister(&pattern->operands[i], recog_data.operand[i], candidate))
            return false;
    }
    return true;
}

bool select_alternative(rtx_insn *insn)
{
    const pattern_terms *pattern = terms_of_pattern(INSN_CODE(insn));
    alternative_mask candidates = get_enabled_alternatives(insn);
    if (recog_data.n_alternatives == 0)
        return constrain_operands(1, candidates);
    candidates &= ALTERNATIVE_BIT(recog_data.n_alternatives) - 1;

    unsigned pending = 0;
    for (int i = 0; i < recog_data.n_operands; i++) {
        const operand_terms *operand = &pattern->operands[i];
        rtx x = recog_data.operand[i];
        if (!(candidates & ~operand->unchecked))
            continue;
        if (REG_P(x))
            candidates = narrow_by_register(operand, x, candidates);
        else if (UNARY_P(x) || SUBREG_P(x))
            return constrain_operands(1, candidates);
        else {
            candidates &= operand->unchecked | operand->possible[kind_of_nonregister(x)];
            pending |= 1U << i;
        }
    }

    for (; candidates; candidates &= candidates - 1) {
        alternative_mask first = candidates & -candidates;
        if (first & pattern->intricate)
            return constrain_operands(1, candidates);
        if (accepts_all(pattern, pending, first)) {
            which_alternative = __builtin_ctzll(first);
            return true;
        }
    }
    return false;
}
