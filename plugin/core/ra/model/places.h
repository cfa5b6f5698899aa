/* An allocation: an answer, with all that follows from it and that the adapter, debug information
   and remarks ask about.  It is plain data, and the same for every allocator.

   step       An instruction, an edit or the start of a block.  There may be idle ones too.
   point      Step S reads at point 2S and writes at point 2S + 1.
   variable   Units that are placed as one.  One of them stands for it.
   stay       A stretch of points over which a variable is in one place.  */
#pragma once

#include "core/ra/model/model.h"

typedef uint32_t step_id;
typedef uint32_t unit_id;

enum { RA_NOWHERE, RA_IN_REG, RA_IN_SLOT, RA_REMATERIALISED };

typedef struct ra_location {
    uint8_t kind, width;
    uint32_t index; /* The register, the slot or the constant instruction.  */
} ra_location;

/* The points FROM up to TO of the unit VAR.  */
typedef struct ra_segment {
    ra_point from, to;
    unit_id var;
} ra_segment;

typedef struct ra_stay {
    ra_point from, to;
    ra_location where;
} ra_stay;

typedef VEC(ra_segment) segment_vec;
typedef VEC(ra_stay) stay_vec;

/* The first RA_REGS are the hard registers.  After those of the values come any temporaries.  */
typedef struct ra_unit {
    segment_vec life; /* In order, and never touching.  */
    unit_id variable;
    value_id value;
    bool lost; /* Some write of it was removed, so no place can be trusted.  */

    /* The rest is of a unit that stands for a variable.  */
    uint8_t bank, width;
    value_id namesake;     /* The value that its edits name.  */
    insn_id constant;      /* That can rematerialise it anywhere, or NO_ID.  */
    segment_vec segments;  /* The lives of all of its units.  */
    stay_vec stays;        /* In order of their starts.  */
    ra_location elsewhere; /* Where it lives outside its stays.  */
} ra_unit;

typedef struct ra_moment {
    block_id block;
    insn_id insn; /* That the step is, or is attached to.  NO_ID at the start of a block.  */
} ra_moment;

typedef struct ra_edit_site {
    step_id step;
    unit_id variable; /* That it moves, or NO_ID.  */
    unit_id copy;     /* The other variable that it moves that to, or NO_ID.  */
} ra_edit_site;

/* Where each unit is at each point.  */
typedef struct ra_places {
    uint32_t n_steps, n_units;
    const ra_moment *steps;
    const step_id *label_of; /* By block: its first step.  With one more at the end.  */
    const step_id *step_of;  /* By instruction: its last step, or else the one before it.  */
    const ra_unit *units;
    const ra_edit_site *edit_sites; /* Only if reasons were asked for.  */
} ra_places;

/* Where an allocator of ours settled for less.  */
enum { RA_RETREAT_TO_FAST = 1, RA_RETREAT_BUDGET_SPENT = 2, RA_RETREAT_TO_RANGES = 4 };

typedef struct ra_allocation {
    const ra_problem *problem;
    const char *allocator; /* Its name.  */
    /* What is wrong with the answer, or with how it was reached.  If there is such a fault, or an
       impossible instruction, nothing that follows the answer is valid.  */
    const char *fault;
    ra_id faulty_insn, faulty_value; /* Each may be NO_ID.  */
    unsigned retreats;
    ra_answer answer;

    const uint8_t *bank_of;    /* By value.  */
    const unit_id *first_unit; /* By value.  */
    const ra_location *homes; /* By unit: where it is for all of its life, if that is one place.  */
    ra_mask used[RA_BANKS];   /* Every register that an edit or a value touches.  */
    /* The general registers that hold nothing, and that need no further save: just before each
       kept instruction, and throughout each edit.  */
    const ra_mask *spare_before, *spare_at_edit;
    const ra_places *places; /* Null unless they were asked for.  */
} ra_allocation;

static inline ra_point read_point(step_id step)
{
    return 2 * step;
}

static inline ra_point write_point(step_id step)
{
    return 2 * step + 1;
}

static inline ra_location ra_in_reg(unsigned reg, unsigned width)
{
    return (ra_location){RA_IN_REG, (uint8_t)width, reg};
}

static inline bool ra_same_location(ra_location a, ra_location b)
{
    return a.kind == b.kind && a.width == b.width && a.index == b.index;
}

/* True if EDIT goes before or AFTER an instruction, or else at the start of a block.  */
static inline bool ra_edit_is_at(const ra_edit *edit, ra_moment at, bool after)
{
    return edit->block == at.block && edit->insn == at.insn &&
           (at.insn == NO_ID || edit->after == after);
}

/* The side of EDIT that is REG, or its slot or constant if that is RA_NO_REG.  */
static inline ra_location ra_edit_side(const ra_edit *edit, ra_reg reg)
{
    uint8_t kind = edit->kind == RA_EDIT_REMAT ? RA_REMATERIALISED : RA_IN_SLOT;
    return reg != RA_NO_REG ? ra_in_reg(reg, edit->width)
                            : (ra_location){kind, edit->width, edit->slot};
}

/* The index of the first of SEGMENTS, which do not overlap, that ends after POINT.  */
static inline uint32_t segment_after(const segment_vec *segments, ra_point point)
{
    return PARTITION_POINT(i, 0, segments->len, segments->at[i].to <= point);
}

static inline bool segments_cover(const segment_vec *segments, ra_point point)
{
    uint32_t i = segment_after(segments, point);
    return i < segments->len && segments->at[i].from <= point;
}

/* Adds a segment that starts no earlier than the last one does, and joins them if they touch.  */
static inline void append_segment(arena *pool, segment_vec *segments, ra_segment segment)
{
    if (!segments->len || VEC_LAST(*segments).to < segment.from)
        *VEC_ADD(pool, *segments) = segment;
    else if (VEC_LAST(*segments).to < segment.to)
        VEC_LAST(*segments).to = segment.to;
}

/* The last of STAYS to begin by POINT, if that covers it.  Otherwise null.  */
const ra_stay *ra_stay_at(const stay_vec *stays, ra_point point);

static inline unsigned ra_count_units(const ra_allocation *done, value_id value)
{
    return done->problem->values[value].units[done->bank_of[value]];
}

static inline ra_location ra_home(const ra_allocation *done, value_id value, unsigned unit)
{
    return done->homes[done->first_unit[value] + unit];
}

/* The first of the registers in which VALUE lies side by side for all of its life, or
   RA_NO_REG.  */
ra_reg ra_home_register(const ra_allocation *done, value_id value);

/* The rest needs the places.  */

/* The value that edits name when they move a unit of VALUE: itself, or one joined with it.  */
value_id ra_namesake(const ra_allocation *done, value_id value, unsigned unit);

/* Where a unit of VALUE is after INSN and the edits after it, or at the start of BLOCK if INSN is
   NO_ID.  A unit that is dead there is nowhere, unless it can be rematerialised.  */
ra_location ra_locate(const ra_allocation *done, value_id value, unsigned unit, block_id block,
                      insn_id insn);

/* For a unit that has died in BLOCK by the end of INSN, the last instruction after which it lived
   (NO_ID for the block's start).  Otherwise INSN.  */
insn_id ra_last_seen(const ra_allocation *done, value_id value, unsigned unit, block_id block,
                     insn_id insn);

/* Appends to RANGES every place of the variable that UNIT stands for, in order of their starts.  */
void ra_list_ranges(const ra_unit *unit, stay_vec *ranges, arena *pool);
