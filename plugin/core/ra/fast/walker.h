/* What the parts of the one-walk allocator share.  */
#pragma once

#include "core/ra/fast/walk.h"

/* The points FROM up to TO.  */
typedef struct walk_span {
    ra_point from, to;
} walk_span;

typedef struct walk_value {
    ra_mask allowed;    /* The registers that its operands accept for its first unit.  */
    block_id block;     /* The last that names it, or NO_ID.  */
    insn_id first_insn; /* That takes it in a register, or NO_ID.  */
    unit_id first_unit;
    uint32_t mentions; /* Of a global: the first of a list, or NO_ID.  */
    value_id heir;     /* Of a local: a global without a wish that it is copied to, or NO_ID.  */
    uint8_t written;   /* A bit for each unit that has been.  */
    bool global;
    /* For its first unit: the register it has, the one it is copied to, and the one it is copied
       from.  Each may be RA_NO_REG.  */
    ra_reg home, wish, origin;
} walk_value;

/* A global is read or written.  */
typedef struct walk_mention {
    walk_span span;
    block_id block;
    operand_id operand, partner; /* PARTNER is the other side of a copy or a tie, or NO_ID.  */
    uint32_t next;               /* In the order of the code.  */
    bool writes;
} walk_mention;

typedef struct walk_regs {
    ra_mask in[RA_BANKS];
} walk_regs;

typedef struct walk_step {
    walk_regs busy[2]; /* At its two points.  */
    const ra_clobbers *clobbers;
} walk_step;

/* What a block does to the hard registers.  */
typedef struct walk_block {
    walk_regs live_in, live_out, written;
} walk_block;

/* How an operand departs from being read at its step's first point and written at the second.  */
enum {
    WALK_EARLY = 1, /* It is taken at both.  */
    WALK_MOVED = 2, /* It is tied to an output, and is moved there before either.  */
};

typedef struct ra_walker {
    ra_state *s;
    const ra_problem *problem;
    walk_value *values;
    walk_span *lives; /* By unit: from its first mention to its last.  Empty if it has none.  */
    uint8_t *timing;  /* By operand.  */
    walk_step *steps;
    walk_block *blocks;
    VEC(walk_mention) mentions;
    id_vec globals;
    uint32_t n_units;
    walk_regs used;
    ra_mask *spare_before;
    VEC(ra_mask) spare_at_edit;
} walker;

/* survey.c: fills in the values, the lives, the timing and the blocks.  False if an instruction
   needs more than its operands' own registers.  */
bool walk_survey(walker *w);

/* assign.c: gives every value its home.  False if there is none for one of them.  */
bool walk_assign(walker *w);

/* lives.c: where the globals live.  */
typedef struct walk_tracer walk_tracer;
typedef VEC(walk_span) span_vec;
walk_tracer *walk_new_tracer(const walker *w);

/* Appends to SPANS those of one UNIT of the global VALUE, in no order.  */
void walk_trace_life(walk_tracer *t, value_id value, unsigned unit, span_vec *spans);

static inline step_id walk_label_step(const walker *w, block_id block)
{
    return w->problem->blocks[block].first_insn + block;
}

static inline step_id walk_insn_step(block_id block, insn_id insn)
{
    return insn + block + 1;
}

/* The points at which OPERAND takes its value's register for being read, or for being written.  */
static inline walk_span walk_read_span(const walker *w, operand_id operand, step_id step)
{
    return (walk_span){read_point(step), write_point(step) - !!(w->timing[operand] & WALK_MOVED)};
}

static inline walk_span walk_write_span(const walker *w, operand_id operand, step_id step)
{
    return (walk_span){write_point(step) - (w->timing[operand] & WALK_EARLY),
                       write_point(step) + 1};
}

/* The register of OPERAND if its value begins at FIRST, and the other way round.  */
static inline ra_reg walk_operand_reg(const ra_operand *operand, ra_reg first)
{
    if (operand->value < RA_REGS)
        return (ra_reg)operand->value;
    return first == RA_NO_REG ? first : first + operand->view->first[first / RA_BANK_SIZE];
}

static inline ra_reg walk_first_reg(const walker *w, const ra_operand *operand, ra_reg reg)
{
    unsigned bank = w->s->bank_of[operand->value], unit = operand->view->first[bank];
    return reg / RA_BANK_SIZE == bank && reg % RA_BANK_SIZE >= unit ? reg - unit : RA_NO_REG;
}

/* The output that the operand MOVED of instruction ID is tied to.  */
operand_id walk_tied_output(const walker *w, insn_id id, operand_id moved);
