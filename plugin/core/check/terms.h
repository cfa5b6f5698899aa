/* Proves that a function says the same before and after its virtual registers are replaced.

   The caller spells out each function as a list of *statements*, in postfix: it pushes leaves and
   gathers them into larger *terms*.  Every term is kept as something plus a constant, a virtual
   register is pushed as what the frame's layout makes of it, and a *temporary*, which only the new
   function has, as what it was set to.  So a right rewriting gives the very same list:

       old    [outgoing + 4104] = r93                       [sp + 4104] = r93
       new    r95 = sp + 4096,  [r95 + 8] = r93             [sp + 4104] = r93  */
#pragma once

#include <stdbool.h>

#include "core/support/vec.h"

typedef struct term_proof term_proof;

/* A constant is linear in the SVE vector length, so it is known by its values at the two ends.  */
enum { TERM_LENGTHS = 2 };
typedef struct term_number {
    uint64_t at[TERM_LENGTHS];
} term_number;

/* All that the places of the virtual registers depend on.  */
typedef struct term_frame {
    term_number outgoing_bytes;
    unsigned stack_alignment; /* In bytes.  */
    bool probes_alloca;       /* Stack clash protection writes just above the stack pointer.  */
} term_frame;

typedef enum term_base {
    TERM_ARGUMENT_POINTER,
    TERM_FRAME_POINTER,
    TERM_STACK_POINTER,
    /* The virtual registers.  */
    TERM_INCOMING_ARGUMENTS,
    TERM_LOCALS,
    TERM_DYNAMIC_AREA,
    TERM_OUTGOING_ARGUMENTS,
    TERM_CANONICAL_FRAME_ADDRESS,
    TERM_STACK_ALIGNMENT,
} term_base;

/* What a term does to its operands.  The arithmetic is on 64 bits.  */
typedef enum term_operation {
    TERM_OPAQUE,
    TERM_ASSIGN, /* Of the second operand to the first.  */
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_NEGATE,
    TERM_MULTIPLY,
    TERM_SHIFT_LEFT,
    TERM_SHIFT_RIGHT, /* Keeps the sign.  */
} term_operation;

/* The statements are those of the old function until term_begin_new.  */
term_proof *term_begin_old(const term_frame *frame, arena *pool);
void term_begin_new(term_proof *p);

void term_push_number(term_proof *p, term_number number);
void term_push_base(term_proof *p, term_base base);

/* A temporary that is not set equals nothing.  */
void term_push_temporary(term_proof *p, uint32_t name);

/* Makes one term of the last COUNT, or a leaf of none.  Terms of unlike LABELs differ.  */
void term_gather(term_proof *p, uint64_t label, term_operation operation, uint32_t count);

void term_drop(term_proof *p);

/* Pops a term as the value of a temporary, which lasts until a statement ACTS.  */
void term_set_temporary(term_proof *p, uint32_t name);

/* Pops a term as the next statement.  False if the old function had another there.  */
bool term_state(term_proof *p, bool acts);

/* True if the new function has made all the statements of the old.  */
bool term_is_complete(const term_proof *p);
