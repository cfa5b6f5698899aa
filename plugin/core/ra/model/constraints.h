/* Decodes a pattern's constraint strings into sets of alternatives.

       "r,k,m,rZ"   =>   r: {0, 3}   k: {1}   m: {2}   Z: {3}

   The rules for registers become the pattern's form.  The rest says which alternatives allow an
   operand that is no register, by way of tests that only the target can run.  */
#pragma once

#include "core/ra/model/model.h"

/* A bit for each alternative.  */
typedef uint64_t alternative_set;

typedef enum letter_kind {
    LETTER_UNKNOWN,
    LETTER_ANYTHING,
    LETTER_ANY_MEMORY,
    LETTER_REGISTER,
    LETTER_ADDRESS,
    LETTER_MEMORY,
    LETTER_CONSTANT,
} letter_kind;

/* One constraint, of LENGTH characters, as the target knows it.  */
typedef struct constraint_letter {
    letter_kind kind;
    unsigned number, length;
    ra_mask regs[RA_BANKS]; /* At which an operand may then start.  */
} constraint_letter;

typedef constraint_letter letter_lookup(const char *text);

typedef struct constraint_test {
    unsigned number;
    alternative_set alternatives;
} constraint_test;

typedef VEC(constraint_test) test_vec;

/* The alternatives in which an operand may be each kind of thing.  */
typedef struct operand_facts {
    alternative_set anything, reg, any_memory, some_memory, address, tied;
    test_vec register_tests, constant_tests, memory_tests, address_tests;
    test_vec letters;          /* All of its own.  Those above include what a tie lends it.  */
    alternative_set irregular; /* Those in which its letters are not the whole story.  */
    const void *declared;      /* For the caller's use.  */
    bool is_input, is_output;
} operand_facts;

typedef struct pattern_facts {
    ra_form form;
    alternative_set enabled;   /* All, until the caller knows better.  */
    alternative_set intricate; /* Those with a tie or an early clobber.  */
    uint8_t *matches;          /* As the rules: the operand that each must equal, or RA_NO_TIE.  */
    operand_facts *operands;
} pattern_facts;

/* TEXTS has a string for each of fewer than RA_IN_ADDRESS positions.  There are fewer than 64
   alternatives, and at least one.  */
pattern_facts *decode_constraints(const char *const *texts, unsigned n_positions,
                                  unsigned n_alternatives, letter_lookup *look_up, arena *pool);

/* The output that TEXTS[INPUT] is the other half of, or RA_NO_TIE.  GCC splits a read-write operand
   of an asm in two, and ties only the alternatives that allow a register:

       "+m,r" (x)   =>   "=m,r" (x) : "m,0" (x)  */
unsigned read_write_output(const char *const *texts, unsigned input);

/* Ties operand INPUT of an asm in every alternative, if it is such a half.  */
void tie_read_write_operand(pattern_facts *facts, const char *const *texts, unsigned input);

/* The alternatives in which operand POSITION may begin at one of the registers STARTS.  */
alternative_set alternatives_with_registers(const ra_form *form, unsigned position,
                                            const ra_mask starts[RA_BANKS]);
