/* A function as variable tracking sees it.

   A *place* holds a value: a register, a variable, a private slot of the frame, or one of a few
   *cells*, each of which remembers one access to other memory.  A *step* is what one instruction or
   debug bind does to places, spelt in postfix:

       str x1, [sp, 24]     READ sp, NUMBER 24, APPLY +, READ x1, STORE
       debug n => x1        READ x1, WRITE n

   A step reads before it writes.  A debugger can stop just before a step that has a scope.  */
#pragma once

#include <stdbool.h>

#include "core/cfg/graph.h"

typedef uint32_t vt_place;
typedef uint32_t vt_step_id;
typedef uint32_t vt_scope_id;

/* The slots come after the variables.  */
enum {
    VT_STACK_POINTER = 31,
    VT_REGS = 64,
    VT_FIRST_CELL = VT_REGS,
    VT_CELLS = 16,
    VT_FIRST_VARIABLE = VT_FIRST_CELL + VT_CELLS,
};

/* The most that a register or a slot is known to hold.  */
enum { VT_MOST_BYTES = 16 };

typedef enum vt_action {
    VT_UNTRACKED, /* Pushes nothing that is known.  */
    VT_NUMBER,    /* Pushes LABEL, plus DETAIL for each step of SVE's vector length.  */
    VT_LEAF,      /* Pushes the value of KIND and LABEL that has no operands.  */
    VT_READ,      /* Pushes the low BITS of the place DETAIL, or all of a variable.  */
    VT_APPLY,     /* Applies the operation LABEL, a vt_rule of KIND, to DETAIL operands.  */
    VT_PART,      /* Takes BITS from the byte DETAIL on.  If KIND is true they are the low ones.  */
    VT_CONCAT,    /* Makes a pair of two values, which are in the order of memory.  */
    VT_LIVES_AT,  /* Turns an address into "the object there".  */
    VT_LOAD,      /* Turns an address into BITS, by the access LABEL.  KIND is true if private.  */

    VT_WRITE,        /* Pops into the place DETAIL.  */
    VT_STORE,        /* Pops a value and an address, and writes DETAIL bytes, likewise.  */
    VT_CLOBBER,      /* Leaves only the low BITS of each register in the mask LABEL.  */
    VT_FORGET_CELLS, /* Any memory but private memory may change.  */
    VT_FORGET_SLOTS,
    VT_ARGUMENT, /* Pops the value of the call's argument with the number DETAIL.  */
} vt_action;

/* What is known of an operation.  All but the first two are on integers.  */
typedef enum vt_rule {
    VT_OPAQUE,
    VT_COMMUTATIVE,
    VT_ZERO_EXTEND,
    VT_SIGN_EXTEND,
    /* These have at most 64 bits.  */
    VT_ADD,
    VT_MULTIPLY,
    VT_AND,
    VT_OR,
    VT_SUBTRACT,
    VT_NEGATE,
    VT_SHIFT_LEFT,
    VT_SHIFT_RIGHT_SIGNED,
} vt_rule;

typedef struct vt_token {
    uint64_t label;
    uint32_t detail;
    uint16_t bits;
    uint8_t action, kind;
} vt_token;

typedef struct vt_step {
    uint32_t end;      /* Its tokens follow those of the step before, up to this one.  */
    vt_scope_id scope; /* The innermost, or NO_ID.  */
} vt_step;

typedef struct vt_block {
    vt_step_id first, end;
} vt_block;

/* Scopes are numbered in preorder.  */
typedef struct vt_scope {
    vt_scope_id parent, end; /* END is the first that is neither this one nor inside it.  */
} vt_scope;

/* A parameter that the function copies into its frame.  Each part lives there once it is stored.  */
typedef struct vt_home {
    vt_place variable;
    int64_t offset, scaled; /* From the stack pointer on entry.  */
} vt_home;

typedef struct vt_function {
    arena *pool;
    cfg_graph graph;
    vt_block *blocks;
    id_vec layout; /* The blocks in the order of their addresses.  */
    VEC(vt_step) steps;
    VEC(vt_token) tokens;
    VEC(vt_scope) scopes;
    id_vec variables; /* The scope of each, or NO_ID for a temporary that no debugger sees.  */
    VEC(vt_home) homes;
    uint32_t n_arguments, n_private_accesses;
    uint64_t preserved; /* The registers that most calls preserve.  */
    bool is_big_endian;
    /* False if the two accesses are to different objects.  */
    bool (*may_change)(uint64_t store, uint64_t access);
} vt_function;

static inline vt_place vt_first_slot(const vt_function *fn)
{
    return VT_FIRST_VARIABLE + fn->variables.len;
}

static inline bool vt_is_cell(vt_place place)
{
    return place - VT_FIRST_CELL < VT_CELLS;
}

static inline bool vt_is_variable(const vt_function *fn, vt_place place)
{
    return place - VT_FIRST_VARIABLE < fn->variables.len;
}
