/* Symbolic values for the proof of equivalence.  Two values are equal if they are the same *term*.
   Each function below gives its term in a normal form, so that what the late passes exchange for
   each other comes out the same.

   A value of N bits stands for its zero-extension.  Each term knows its *width*, above which its
   bits are 0, and whether it is its low 32 bits sign-extended to 64.  */
#pragma once

#include <stdbool.h>

#include "core/support/vec.h"

typedef uint32_t alg_term;

/* The width of what fills a scalable register, or has no size.  */
enum { ALG_WHOLE = UINT16_MAX };

typedef struct alg_node {
    uint64_t label;
    alg_term a, b;
    uint8_t kind;
    bool is_sign_extended;
    uint16_t width;
    /* For the caller: the first and the last access with this address.  */
    uint32_t first_access, last_access;
} alg_node;

typedef struct algebra {
    arena *pool;
    VEC(alg_node) nodes;
    alg_term *table;
    uint32_t table_size;
    id_vec filled; /* The table's slots that are in use.  */
} algebra;

/* What an operation is known to do.  All but the first two are on integers of up to 64 bits.  */
typedef enum alg_rule {
    ALG_OPAQUE,
    ALG_COMMUTATIVE,
    ALG_ADD,
    ALG_AND,
    ALG_MERGE, /* Each bit of the result is 0 if it is in both operands.  */
    ALG_SELECT,
    ALG_SIGN_EXTEND, /* From as many bits as the label says.  */
} alg_rule;

/* Forgets all terms.  */
void alg_reset(algebra *a);

/* A value that equals no other.  */
alg_term alg_symbol(algebra *a, unsigned width, bool is_sign_extended);

alg_term alg_number(algebra *a, uint64_t number);
alg_term alg_pair(algebra *a, alg_term first, alg_term second);
alg_term alg_low(algebra *a, unsigned bits, alg_term value);

/* A register of WIDTH bits whose low BITS are VALUE.  The rest depend only on VALUE and SALT.  */
alg_term alg_pad(algebra *a, unsigned width, unsigned bits, alg_term value, alg_term salt);

/* The operation LABEL on COUNT OPERANDS, with a result of BITS.  */
alg_term alg_apply(algebra *a, alg_rule rule, uint64_t label, unsigned bits,
                   const alg_term *operands, unsigned count);

/* In 64 bits.  */
alg_term alg_offset(algebra *a, alg_term base, int64_t offset);
alg_term alg_scale(algebra *a, alg_term value, uint64_t factor);

/* True if X and Y are equal once their sums and scalings of 64 bits are multiplied out.  */
bool alg_are_equal_sums(const algebra *a, alg_term x, alg_term y);

/* The number is then the term's label.  */
bool alg_is_number(const algebra *a, alg_term term);

/* Gives the term to which VALUE adds *OFFSET.  */
alg_term alg_base(const algebra *a, alg_term value, int64_t *offset);

static inline const alg_node *alg_at(const algebra *a, alg_term term)
{
    return &a->nodes.at[term];
}
