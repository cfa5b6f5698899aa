#include "gcc/gcc.h"

#include "reload.h"

#include "gcc/target/matching.h"

enum { KNOWN_CONSTANTS = 512 };

struct known_constant {
    const operand_facts *operand;
    HOST_WIDE_INT value;
    alternative_set alternatives;
};

static const pattern_facts *patterns[NUM_INSN_CODES];

/* A move tries seven constraints on its constant, and programs use the same few over and over.  */
static known_constant known_constants[KNOWN_CONSTANTS];

void forget_patterns(void)
{
    memset(patterns, 0, sizeof patterns);
    memset(known_constants, 0, sizeof known_constants);
}

static letter_kind kind_of(constraint_num constraint, char first)
{
    if (constraint == CONSTRAINT_X)
        return LETTER_ANYTHING;
    if (constraint == CONSTRAINT_m)
        return LETTER_ANY_MEMORY;
    if (insn_extra_register_constraint(constraint))
        return LETTER_REGISTER;
    if (insn_extra_address_constraint(constraint))
        return LETTER_ADDRESS;
    if (insn_extra_memory_constraint(constraint) ||
        insn_extra_relaxed_memory_constraint(constraint) || strchr("V<>", first))
        return LETTER_MEMORY;
    return constraint == CONSTRAINT__UNKNOWN ? LETTER_UNKNOWN : LETTER_CONSTANT;
}

static constraint_letter look_up_letter(const char *text)
{
    constraint_num constraint = lookup_constraint(text);
    constraint_letter letter = {kind_of(constraint, *text),
                                constraint,
                                unsigned(strnlen(text, CONSTRAINT_LEN(*text, text))),
                                {}};
    reg_class implied = letter.kind == LETTER_ANYTHING  ? ALL_REGS
                        : letter.kind == LETTER_ADDRESS ? GENERAL_REGS
                                                        : NO_REGS;
    HARD_REG_SET starts = letter.kind == LETTER_REGISTER ? starts_for_constraint(constraint)
                                                         : reg_class_contents[implied];
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        letter.regs[bank] = bank_mask(starts, bank);
    return letter;
}

static const pattern_facts *decode(rtx_insn *insn, arena *pool)
{
    unsigned positions = uint8_t(recog_data.n_operands);
    pattern_facts *facts =
        decode_constraints(recog_data.constraints, positions,
                           MAX(uint8_t(recog_data.n_alternatives), 1), look_up_letter, pool);
    for (unsigned position = 0; recog_data.is_asm && position < positions; position++)
        /* Nothing can move an aggregate here.  aggregates.cc has made it one place.  */
        if (recog_data.operand_mode[position] != BLKmode)
            tie_read_write_operand(facts, recog_data.constraints, position);
    for (unsigned position = 0; INSN_CODE(insn) >= 0 && position < positions; position++)
        if (insn_data[INSN_CODE(insn)].operand[position].predicate)
            facts->operands[position].declared = &insn_data[INSN_CODE(insn)].operand[position];
    if (recog_data.n_alternatives)
        facts->enabled &= get_enabled_alternatives(insn);
    return facts;
}

const pattern_facts *facts_of_pattern(rtx_insn *insn)
{
    const pattern_facts *&known = patterns[INSN_CODE(insn)];
    return known ? known : known = decode(insn, machine_pool());
}

const pattern_facts *extract_facts(rtx_insn *insn, arena *pool)
{
    int code = recog_memoized(insn);
    if (code >= 0 && patterns[code]) {
        insn_extract(insn);
        recog_data.insn = nullptr;
        recog_data.is_asm = false;
        recog_data.n_operands = insn_data[code].n_operands;
        recog_data.n_dups = insn_data[code].n_dups;
        return patterns[code];
    }
    extract_insn(insn);
    return code < 0 ? decode(insn, pool) : facts_of_pattern(insn);
}

static alternative_set passed(const test_vec &list, rtx x)
{
    alternative_set found = 0;
    VEC_EACH (test, list)
        if (constraint_satisfied_p(x, constraint_num(test->number)))
            found |= test->alternatives;
    return found;
}

/* An address as it may look after allocation.  Constraints judge hard registers only.  */
static rtx stand_in(rtx x)
{
    if (is_frame_address(x)) {
        poly_int64 offset;
        strip_offset(x, &offset);
        return plus_constant(Pmode, gen_raw_REG(Pmode, R0_REGNUM),
                             offset.is_constant() ? 16 + (offset.coeffs[0] & 15) : 0);
    }
    if (is_pseudo(without_subreg(x)))
        return gen_raw_REG(GET_MODE(x), R0_REGNUM);
    if (!ARITHMETIC_P(x) && !UNARY_P(x) && GET_CODE(x) != LO_SUM &&
        GET_RTX_CLASS(GET_CODE(x)) != RTX_AUTOINC)
        return x;
    rtx copy = shallow_copy_rtx(x);
    for (int i = 0; i < GET_RTX_LENGTH(GET_CODE(x)); i++)
        XEXP(copy, i) = stand_in(XEXP(x, i));
    return copy;
}

alternative_set memory_alternatives(const operand_facts *operand, rtx mem)
{
    bool valid = operand->any_memory && is_valid_hard_address(GET_MODE(mem), XEXP(mem, 0));
    return operand->anything | (valid ? operand->any_memory : 0) |
           passed(operand->memory_tests, mem);
}

static alternative_set hard_reg_alternatives(const pattern_facts *facts, unsigned position, rtx x)
{
    unsigned regno = REG_P(x) ? REGNO(x) : subreg_regno(x);
    ra_reg reg = model_reg(regno);
    if (is_soft_pointer(without_subreg(x)))
        return facts->operands[position].reg;
    if (reg == RA_NO_REG) {
        /* The flags have a constraint of their own, and a system register a class.  */
        alternative_set found = passed(facts->operands[position].constant_tests, x);
        VEC_EACH (test, facts->operands[position].register_tests)
            if (TEST_HARD_REG_BIT(starts_for_constraint(constraint_num(test->number)), regno))
                found |= test->alternatives;
        return found;
    }
    ra_mask starts[RA_BANKS] = {};
    starts[reg / RA_BANK_SIZE] = 1U << reg % RA_BANK_SIZE;
    return alternatives_with_registers(&facts->form, position, starts);
}

static alternative_set constant_alternatives(const operand_facts *operand, rtx x)
{
    if (!CONST_INT_P(x) || recog_data.is_asm || !operand->constant_tests.len)
        return passed(operand->constant_tests, x);
    known_constant *known =
        &known_constants[(uintptr_t(operand) / 8 + UINTVAL(x) * 37) % KNOWN_CONSTANTS];
    if (known->operand != operand || known->value != INTVAL(x))
        *known = {operand, INTVAL(x), passed(operand->constant_tests, x)};
    return known->alternatives;
}

/* A pattern's constraints suit its modes, but an asm may offer registers that are too narrow.  */
alternative_set register_alternatives(const pattern_facts *facts, unsigned position,
                                      machine_mode mode)
{
    if (!recog_data.is_asm)
        return facts->operands[position].reg;
    return alternatives_with_registers(&facts->form, position, view_of_mode(mode)->starts);
}

alternative_set operand_alternatives(const pattern_facts *facts, unsigned position, rtx x)
{
    const operand_facts *operand = &facts->operands[position];
    if (is_placeable(x))
        return register_alternatives(facts, position, GET_MODE(x));
    /* A template may print any memory, even under "X", and "o" tests only the last byte's address.
       But the combiner may fold in the steps to a thread-local variable, which cannot be taken apart
       again.  As with GCC, such an operand stays, and cannot be printed.  */
    if (MEM_P(x) && recog_data.is_asm && !is_valid_hard_address(GET_MODE(x), stand_in(XEXP(x, 0))))
        return find_expression(&XEXP(x, 0), [](rtx part) { return GET_CODE(part) == UNSPEC; })
                   ? operand->anything
                   : 0;
    if (!(facts->enabled & ~operand->anything))
        return operand->anything;
    alternative_set found = operand->anything;
    if (REG_P(without_subreg(x)))
        return found | hard_reg_alternatives(facts, position, x);
    /* clashing_operand sees to it that a tied operand is what it is tied to.  */
    found |= operand->tied;
    if (MEM_P(x)) {
        /* The pattern's predicate has accepted the address.  An asm has no predicates.  */
        if (!operand->memory_tests.len && !recog_data.is_asm)
            return found | operand->any_memory;
        rtx probe = shallow_copy_rtx(x);
        XEXP(probe, 0) = stand_in(XEXP(x, 0));
        return found | memory_alternatives(operand, probe);
    }
    if (operand->address && !is_frame_address(x) &&
        (GET_MODE(x) == VOIDmode || SCALAR_INT_MODE_P(GET_MODE(x))))
        found |= passed(operand->address_tests, stand_in(x));
    return found | constant_alternatives(operand, x);
}

static bool tie_holds(const pattern_facts *facts, const uint8_t *matches, unsigned position)
{
    unsigned match = matches[position];
    rtx mine = recog_data.operand[position], theirs = recog_data.operand[match];
    if (!is_placeable(mine) || !is_placeable(theirs))
        return !is_placeable(mine) && !is_placeable(theirs) && operands_match_p(theirs, mine) == 1;
    /* There the narrower operand would need the last of the wider one's registers.  */
    if (WORDS_BIG_ENDIAN && recog_data.is_asm &&
        (GET_MODE(mine) == TImode) != (GET_MODE(theirs) == TImode) &&
        maybe_ne(GET_MODE_SIZE(GET_MODE(mine)), GET_MODE_SIZE(GET_MODE(theirs))))
        return false;
    if (!facts->operands[match].is_output)
        return rtx_equal_p(mine, theirs);
    for (unsigned other = 0; other < position; other++)
        if (matches[other] == match && !rtx_equal_p(mine, recog_data.operand[other]))
            return false;
    return true;
}

/* True if the hard register that is operand POSITION is also part of an input.  */
static bool is_read_too(const pattern_facts *facts, const uint8_t *matches, unsigned position)
{
    for (int other = 0; other < recog_data.n_operands; other++)
        if (other != int(position) && matches[other] != position &&
            (facts->operands[other].is_input || MEM_P(recog_data.operand[other])) &&
            reg_overlap_mentioned_p(recog_data.operand[position], recog_data.operand[other]))
            return true;
    return false;
}

unsigned clashing_operand(const pattern_facts *facts, unsigned alternative)
{
    unsigned positions = facts->form.n_positions;
    const uint8_t *matches = facts->matches + alternative * positions;
    for (unsigned i = 0; i < positions; i++) {
        rtx x = recog_data.operand[i];
        if (matches[i] < positions && !tie_holds(facts, matches, i))
            return i;
        if (facts->form.rules[alternative * positions + i].early && REG_P(x) &&
            HARD_REGISTER_P(x) && is_read_too(facts, matches, i))
            return i;
    }
    return RA_NO_TIE;
}

alternative_set insn_alternatives(const pattern_facts *facts)
{
    alternative_set found = facts->enabled;
    for (unsigned i = 0; i < facts->form.n_positions; i++)
        found &= operand_alternatives(facts, i, recog_data.operand[i]);
    for (alternative_set left = found & facts->intricate; left; left &= left - 1)
        if (clashing_operand(facts, __builtin_ctzll(left)) != RA_NO_TIE)
            found &= ~(left & -left);
    return found;
}
