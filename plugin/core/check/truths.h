/* Symbolic values and memory for the proof of variables' locations.

   A *truth* is the low bits of a term plus a number.  Two truths that are equal as structures are
   equal in every run.  Memory is a list of *facts*, each the truth at one address.  A store ends each
   fact that it may overlap, and no pointer leads to a private one.  */
#pragma once

#include "core/check/algebra.h"

typedef struct truth {
    alg_term term; /* 0 for a number.  */
    uint32_t bits; /* 0 if nothing is known, and then it equals nothing.  */
    uint64_t number;
} truth;

/* What a term is made of, where that matters.  */
typedef struct truth_form {
    enum { TRUTH_PLAIN, TRUTH_WIDENED, TRUTH_PAIR, TRUTH_OBJECT } kind;
    truth first, second; /* The low bits; the two pieces; the address.  */
} truth_form;

typedef struct truth_fact {
    truth address, content;
    bool is_private;
    const void *access; /* The load or store that it comes from.  */
} truth_fact;

typedef struct truths {
    algebra terms;
    VEC(truth_form) forms; /* By term.  */
    VEC(truth_fact) facts;
    truth frame; /* The stack pointer on entry.  */
    bool is_big_endian;
    bool (*may_conflict)(const void *earlier, const void *store); /* The caller sets this.  */
} truths;

typedef enum truth_rule {
    TRUTH_OPAQUE,
    TRUTH_COMMUTATIVE,
    TRUTH_ADD,
    TRUTH_MULTIPLY,
    TRUTH_AND,
    TRUTH_OR,
    TRUTH_SUBTRACT,
    TRUTH_NEGATE,
    TRUTH_SHIFT_LEFT,
    TRUTH_SHIFT_RIGHT_SIGNED,
    TRUTH_ZERO_EXTEND,
    TRUTH_SIGN_EXTEND,
} truth_rule;

void truths_start(truths *all, arena *pool, bool is_big_endian);

static inline bool truths_agree(truth a, truth b)
{
    return a.bits && a.bits == b.bits && a.term == b.term && a.number == b.number;
}

truth_form truth_form_of(const truths *all, truth value);

truth truth_number(uint64_t number, unsigned bits);

/* BITS that equal nothing else, above the low bits LOW if those are known.  */
truth truth_symbol(truths *all, unsigned bits, truth low);

/* Nothing is known of the result of these if it is not of an operand.  */
truth truth_low(const truths *all, truth value, unsigned bits);
truth truth_plus(truth value, uint64_t number);
truth truth_pair(truths *all, truth first, truth second);

/* "Whatever lies at ADDRESS."  It has SIZE bytes, if that is not 0.  */
truth truth_object(truths *all, truth address, unsigned size);

/* The operation LABEL, which RULE describes.  It has at most three operands.  */
truth truth_apply(truths *all, truth_rule rule, uint64_t label, unsigned bits,
                  const truth *operands, unsigned count);

truth truth_load(const truths *all, truth address, unsigned size);

/* Adds a fact, in place of any that has the same low end.  */
void truth_learn(truths *all, truth_fact fact);

/* Ends the facts that a store of SIZE bytes may overlap, and adds its own.  Nothing need be known of
   it.  */
void truth_store(truths *all, truth_fact store, unsigned size);

/* Ends the facts about the frame below LIMIT, and all those that are not private.  */
void truth_forget_below(truths *all, int64_t limit);
