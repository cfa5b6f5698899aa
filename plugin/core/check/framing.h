/* The proof of the epilogue pass.  It compares the function before the pass with the function after
   it, and knows nothing of the plan.

   step      One instruction.
   place     A granule of a register (its first 4 bytes, the next 4, the next 8, the rest), or all
             of memory.
   frame     The target's prologues, epilogues, saves and restores.  The body is everything else.
   way       One of a block's exits, in the order that its last instruction gives them.  */
#pragma once

#include <stdbool.h>

#include "core/cfg/order.h"

enum { FRAMING_REGS = 128, FRAMING_GRANULES = 4, FRAMING_PLACES = FRAMING_REGS * FRAMING_GRANULES };

/* Memory counts as the last register.  */
enum { FRAMING_MEMORY = FRAMING_REGS - 1 };

typedef unsigned __int128 framing_regs __attribute__((aligned(ARENA_ALIGNMENT)));
typedef uint16_t framing_place; /* The register times FRAMING_GRANULES, plus the granule.  */
typedef uint32_t framing_step_id;

static inline framing_regs framing_reg(unsigned reg)
{
    return (framing_regs)1 << reg;
}

/* REGS must not be empty.  */
static inline unsigned framing_first(framing_regs regs)
{
    return (uint64_t)regs ? __builtin_ctzll((uint64_t)regs)
                          : 64 + __builtin_ctzll((uint64_t)(regs >> 64));
}

typedef struct framing_places {
    framing_regs granule[FRAMING_GRANULES];
} framing_places;

/* FIXED, and PER_QUAD more for each 128 bits by which vectors are longer than the least.  */
typedef struct framing_number {
    int64_t fixed, per_quad;
} framing_number;

/* An expression from which the frame's code computes an address.  */
typedef struct framing_term {
    enum framing_operator {
        TERM_NUMBER,
        TERM_REG,
        TERM_ADD,
        TERM_SUBTRACT,
        TERM_MULTIPLY,
        TERM_SHIFT_LEFT,
        TERM_SHIFT_RIGHT,
        TERM_AND,
    } op;
    unsigned reg;
    framing_number number;
    const struct framing_term *left, *right; /* Null is a term of which nothing is known.  */
} framing_term;

/* What a step does with the stack.  */
typedef struct framing_action {
    enum framing_verb {
        ACTION_COMPUTE, /* REG = TERM.  */
        ACTION_STORE,   /* The SIZE bytes at TERM = REG, or something else if that is NO_ID.  */
        ACTION_LOAD,    /* The reverse.  */
        ACTION_RETRIEVE /* REG gets the caller's value from the shadow stack.  */
    } verb;
    uint32_t reg;
    framing_number size;
    const framing_term *term;
    const struct framing_action *next;
} framing_action;

typedef enum framing_kind {
    FRAMING_MOVE,      /* Each place that it writes gets the corresponding one that it reads.  */
    FRAMING_OPERATION, /* Any other instruction of the body.  */
    FRAMING_FRAME,     /* The places that it writes are those that it restores.  */
} framing_kind;

typedef struct framing_step {
    framing_regs uses, changes; /* What it changes and does not write is undefined afterwards.  */
    const framing_places *destroys; /* By a callee, as well.  May be null.  */
    const framing_action *actions;
    uint64_t shape;         /* A hash of all but its registers.  */
    framing_step_id origin; /* Afterwards: the step that it was before, or NO_ID.  */
    uint32_t first_place, n_reads, n_writes; /* The reads come first.  */
    uint8_t kind;
    bool pinned;        /* It has an effect beyond its results, so it can neither move nor go.  */
    bool unique;        /* It may define a label, so it cannot be copied.  */
    bool leaves;        /* A return or a sibling call.  */
    bool lends_frame;   /* Others may know an address in the frame from here on.  */
    bool reads_frame;   /* Any part of it.  */
    bool out_of_bounds; /* The program itself reaches past an object in the frame.  */
} framing_step;

typedef struct framing_block {
    framing_step_id first_step, end_step;
    const block_id *ways;
    uint32_t n_ways;
    /* Afterwards: the block that it is or is a copy of, or NO_ID if it stands on an edge.  */
    block_id origin;
    bool reads_result; /* Its way to the exit is a return.  */
} framing_block;

typedef struct framing_code {
    const framing_block *blocks;
    const framing_step *steps;
    const framing_place *places;
    uint32_t n_steps;
} framing_code;

typedef struct framing_problem {
    framing_code before, after;
    cfg_graph graph; /* Afterwards.  The entry and the exit have kept their numbers.  */
    cfg_order order;
    block_id exit;
    unsigned stack_pointer, frame_pointer, return_address;
    framing_regs preserved; /* What the caller expects to find unchanged.  */
    framing_places kept;    /* The same, in parts.  */
    framing_regs incoming;  /* What else has a value on entry.  */
    framing_regs outgoing;  /* What the caller may read.  */
    framing_regs pointers;  /* What the frame's code sets up for the body.  */
    framing_number frame_size;
    bool has_dynamic_stack; /* The body may move the stack pointer.  */
    bool returns_elsewhere; /* An exit need not balance the stack.  */
    bool keeps_arguments;   /* The frame's code puts registers aside and fetches them again.  */
} framing_problem;

/* The first thing found wrong, if PROBLEM is not null.  */
typedef struct framing_finding {
    const char *problem;
    uint32_t reg;         /* The subject of PROBLEM, or NO_ID if that is a whole sentence.  */
    framing_step_id step; /* Afterwards, or NO_ID.  */
} framing_finding;

/* On every path a preserved register is saved before it is written and restored before each exit;
   the stack pointer balances, and paths that meet agree on it and on what is saved; the body uses
   the stack only with the whole frame in place; and nothing is read from below the stack pointer.
   Sets DROPS, by step, where the frame is taken down.  */
framing_finding framing_check_stack(const framing_problem *problem, bool *drops, arena *pool);

/* Nothing that the body put in the frame is read once the frame has been taken down.  */
framing_finding framing_check_lifetime(const framing_problem *problem, const bool *drops,
                                       arena *pool);

/* Control takes the same ways, every pinned step runs in its place, and each step reads the values
   that it read before.  */
framing_finding framing_check_values(const framing_problem *problem, arena *pool);
