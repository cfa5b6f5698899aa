/* Output templates, cut once into pieces.  A piece is a run of literal text and what follows it:

       "ldr\t%w0, [%1]"   =>   "ldr\t" operand 0 as w  |  ", [" operand 1  |  "]" end

   Any string has a cutting.  A malformed directive is a piece too, so that whoever prints the
   template reports it at its place.  */
#pragma once

#include "core/support/vec.h"

typedef enum asm_directive {
    ASM_OPERAND,    /* %2, or %w2 with a modifier.  */
    ASM_END,        /* Only and always the last piece.  */
    ASM_LINE_BREAK, /* A newline in the template.  */
    ASM_NOTHING,    /* %%, whose first half ends the literal text.  */
    ASM_SERIAL,     /* %=, a number that no other instruction in the file has.  */
    ASM_NO_NUMBER,  /* A modifier without an operand.  */
    ASM_UNKNOWN     /* A percent sign before anything else.  */
} asm_directive;

/* Stands for the one modifier of two letters, %cc.  */
enum { ASM_ANY_CONSTANT = 1 };

typedef struct asm_piece {
    const char *literal;
    uint32_t length;
    asm_directive directive;
    uint32_t operand; /* NO_ID for a number that is negative or too large to hold.  */
    char modifier;    /* Zero if there is none.  */
} asm_piece;

typedef struct asm_template {
    VEC(char) text; /* A copy of the source, with its terminator.  */
    VEC(asm_piece) pieces;
} asm_template;

/* A large program uses a few hundred templates.  Two that share a slot only cost time.  */
enum { ASM_CACHE_BITS = 11 };

/* A zeroed cache is empty.  */
typedef struct asm_template_cache {
    arena memory;
    asm_template *slots[1 << ASM_CACHE_BITS];
} asm_template_cache;

/* The pieces of SOURCE, valid until the next call.  SOURCE may be a buffer that is reused.  */
const asm_piece *asm_template_pieces(asm_template_cache *cache, const char *source);
