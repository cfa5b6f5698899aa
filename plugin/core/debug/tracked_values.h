/* The values that variable tracking follows.  Equal ones have one number, as far as this goes:

   Every value is the low bits of a *root* plus a constant.  So a place that holds `p + 8' in 64 bits
   also tells what `(int) p' is.  An extension is a root of its own, but its low bits are its
   operand.  A value comes after its operands.

   A *location* is a value that a debugger can work out.  It may have VT_HELD in it, and has no
   VT_UNKNOWN, VT_PHI or VT_EXTERNAL.  */
#pragma once

#include "core/debug/tracked.h"

typedef uint32_t vt_id;

typedef enum vt_kind {
    VT_NONE,     /* Not known.  It, the root of numbers and the frame are also the first ids.  */
    VT_ZERO,     /* The root of numbers.  */
    VT_FRAME,    /* The stack pointer on entry.  */
    VT_UNKNOWN,  /* What a place held when it was first read.  Its low bits are A, if any.  */
    VT_PHI,      /* What the place B holds at the start of the block LABEL.  C is true if it
                    joins the edges that lead back, too.  */
    VT_SUM,      /* The root A plus a constant.  */
    VT_LITERAL,  /* The constant or address LABEL.  */
    VT_EXTERNAL, /* The same, if debug information may not name it.  */
    VT_ENTRY,    /* What the register LABEL held on entry, which the caller may still know.  */
    VT_OPERATION,
    VT_EXTENSION,
    VT_PAIR,
    VT_OBJECT, /* Whatever lies at the address A, then or later.  BITS may be 0.  */
    VT_FACT,   /* In a cell: the memory whose low end is at A holds B, by the access LABEL.  */
    VT_HELD,   /* What the place LABEL holds now.  If that is memory, it lies at A.  */
} vt_kind;

typedef struct vt_value {
    uint64_t label;
    vt_id a, b, c;
    vt_id next; /* With the same hash.  */
    uint16_t bits;
    uint8_t kind;
} vt_value;

typedef struct vt_values {
    arena *pool;
    VEC(vt_value) all;
    vt_id *chains;
    uint32_t mask;
} vt_values;

/* The low BITS of ROOT + OFFSET + SCALED * (the vector length in quadwords - 1).  */
typedef struct vt_sum {
    vt_id root;
    unsigned bits;
    uint64_t offset, scaled;
} vt_sum;

vt_values vt_values_start(arena *pool, uint32_t expected);

/* Discards all but the first COUNT.  */
void vt_values_truncate(vt_values *values, uint32_t count);

/* Gives VALUE its number.  Each VT_UNKNOWN and VT_PHI gets a new one.  */
vt_id vt_intern(vt_values *values, vt_value value);

static inline const vt_value *vt_at(const vt_values *values, vt_id id)
{
    return &values->all.at[id];
}

static inline unsigned vt_bits(const vt_values *values, vt_id id)
{
    return vt_at(values, id)->bits;
}

static inline vt_sum vt_as_sum(const vt_values *values, vt_id id)
{
    const vt_value *value = vt_at(values, id);
    vt_sum whole = {id, value->bits, 0, 0};
    vt_sum sum = {value->a, value->bits, value->label, (uint64_t)value->b << 32 | value->c};
    return value->kind == VT_SUM ? sum : whole;
}

/* The older value that is the low part of ROOT, or VT_NONE.  */
static inline vt_id vt_core(const vt_values *values, vt_id root)
{
    const vt_value *value = vt_at(values, root);
    return value->kind == VT_EXTENSION || value->kind == VT_UNKNOWN ? value->a : +VT_NONE;
}

/* The low BITS of ID, which must have that many.  */
vt_sum vt_low_sum(const vt_values *values, vt_id id, unsigned bits);

vt_id vt_from_sum(vt_values *values, vt_sum sum);

/* Each of the rest gives VT_NONE for an operand that is VT_NONE, or too narrow.  */

vt_id vt_low(vt_values *values, vt_id id, unsigned bits);

/* The low BITS of ID + OFFSET + SCALED.  */
vt_id vt_plus(vt_values *values, vt_id id, unsigned bits, uint64_t offset, uint64_t scaled);

vt_id vt_pair(vt_values *values, vt_id first, vt_id second);
vt_id vt_object(vt_values *values, vt_id address, unsigned bits);

/* What TOKEN, a VT_APPLY or a VT_PART, makes of its operands.  */
vt_id vt_apply(vt_values *values, const vt_token *token, const vt_id *operands);
vt_id vt_part(vt_values *values, const vt_token *token, vt_id whole);
