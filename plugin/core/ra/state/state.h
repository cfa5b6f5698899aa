/* What the phases of an allocator share.  The helpers of the public header are these phases too.

   var          One unit of a value, or a temporary.  The first RA_REGS are the hard registers.
   step         An instruction after lowering, when ties and changes of bank have become copies.
                Each block opens with a label step, and closes with a branch or an idle step.
   access       An operand of a step: one var, or several that must lie side by side.
   point        Step S reads at point 2S and writes at point 2S + 1.  Edits go in the gap before an
                even point.
   group        Vars that are allocated together, each in its own lane.  After coalescing, one var
                stands for all that share a lane.
   bundle       The part of a group's live range that gets one register for each lane, or none.
                LLVM calls it a live interval, and so does the public header.
   edge bundle  The ends of edges that meet.  A var is in one place at all the ends of an edge
                bundle, so no edge needs an edit.

   The bundles of a var own each odd point of its range once.  They may overlap at an even point,
   where one holds the var for a last read while another carries it on.  */
#pragma once

#include <setjmp.h>

#include "core/ra/model/places.h"
#include "core/ra/model/score.h"
#include "core/support/range_bits.h"

typedef unit_id var_id;
typedef uint32_t access_id;
typedef uint32_t bundle_id;

typedef enum ra_step_kind {
    STEP_IDLE,
    STEP_LABEL,
    STEP_INSN,
    STEP_COPY, /* Its first access is the source and its second the destination.  */
    STEP_UNDEFINE,
} ra_step_kind;

/* Why coalescing left a copy in place.  */
typedef enum { NOT_REFUSED, REFUSED_OVERLAP, REFUSED_LANES, REFUSED_REGISTERS } ra_refusal;

typedef struct ra_step {
    access_id first_access;
    insn_id insn; /* That it was lowered from or follows.  NO_ID before a block's first.  */
    block_id block;
    uint8_t kind;
    uint8_t width;      /* Of a copy.  */
    uint8_t refusal;    /* Of a copy.  */
    bool after : 1;     /* It comes after INSN.  */
    bool is_insn : 1;   /* It is INSN itself, and does all that INSN does.  */
    bool extends : 1;   /* Its second access gets the first, and an upper half.  */
    bool in_memory : 1; /* A copy with one side in memory.  */
} ra_step;

typedef struct ra_access {
    var_id var;
    ra_mask starts;
    uint8_t count, role;
    ra_reg reg; /* RA_NO_REG until assigned, and for a copy's side in memory.  */
} ra_access;

/* An access, and the step that it belongs to.  */
typedef struct ra_ref {
    step_id step;
    access_id access;
} ra_ref;

typedef VEC(ra_ref) ref_vec;

typedef struct ra_var {
    segment_vec segments;     /* In order, and never touching.  */
    segment_vec life;         /* Its segments before it shared a lane.  */
    segment_vec equal_ranges; /* Where it equals the hard register that each names.  In order.  */
    ref_vec refs;             /* In order.  */
    stay_vec stays;           /* In order.  Only of a var that has more than one home.  */
    var_id leader;            /* The var that stands for its lane.  */
    var_id group;             /* The leader in the group's lane 0.  */
    var_id next_lane;         /* The leader in the group's next lane, or NO_ID.  */
    value_id value;
    insn_id constant; /* The instruction that can make it again, or NO_ID.  */
    slot_id slot;
    float write_frequency; /* The sum over its writes.  */
    uint8_t bank, width, lane;
    ra_reg home; /* The register that it never leaves, or RA_NO_REG.  */
    bool pinned; /* Carries a branch's output into the next block, so it cannot go to memory.  */
} ra_var;

typedef struct ra_bundle {
    segment_vec segments; /* In order of their starts.  */
    ref_vec refs;
    ra_mask starts;  /* Where its lowest lane may be.  */
    ra_mask lanes;   /* A bit for each lane that it has, counted from the lowest.  */
    uint32_t length; /* In points.  */
    float gain;      /* How many loads and stores a register saves it.  */
    float weight;    /* That, over the price of holding one.  */
    uint8_t bank, width, lowest_lane;
    uint8_t splits; /* How many splits it came from.  */
    ra_reg reg;
    bool whole;     /* It is all of its group.  */
    bool essential; /* It cannot shrink or go to memory.  */
    bool deferred;  /* It has failed once, and waited for the others.  */
    bool retired;   /* Other bundles have taken its place.  */
} ra_bundle;

/* A bank's registers over time.  */
typedef struct ra_bank {
    range_bits busy;   /* Low half: given to bundles.  High half: hard or clobbered.  */
    range_bits wanted; /* Low half: hinted to some bundle.  */
    bundle_id *owners[RA_BANK_SIZE]; /* By point, valid where the register is given.  */
    double *
        pressure_cost; /* By point: the price of a register at all earlier ones.  Only when thorough.  */
    float paid[RA_BANK_SIZE]; /* How much of a preserved register's saves is accounted for.  */
} ra_bank;

typedef struct ra_state {
    ra_host host; /* First, so that a helper finds the state from it.  */
    const ra_problem *problem;
    ra_answer *answer;
    arena *pool;
    bool verify;        /* Check the invariants after each phase.  */
    jmp_buf *escape;    /* Where ra_fail goes...  */
    const char **fault; /* ...and what it sets.  */
    uint8_t phase;      /* The last that has ended.  */
    uint8_t retreats;
    float save_weight; /* How much of their price the saves are taken to cost.  */
    bool pairs_saves;  /* The first of two saves costs what both do, and the second nothing.  */
    bool thorough;     /* Split and evict for profit, and not only from need.  */

    uint8_t *bank_of;     /* By value.  */
    var_id *first_var;    /* By value.  */
    bool *lost_a_write;   /* By value: nothing reads it, and some write was removed.  */
    uint8_t *fate;        /* By instruction.  */
    uint8_t *alternative; /* By instruction.  */
    step_id *step_of;     /* By instruction: its last step.  */
    access_id *access_of; /* By operand.  */

    VEC(ra_var) vars;
    VEC(ra_step) steps; /* With one more at the end, to bound the last one's accesses.  */
    VEC(ra_access) accesses;
    step_id *label_of; /* By block, with one more at the end.  */

    /* By block: the edge bundles at its start and its end.  Only when thorough.  */
    uint32_t *edge_bundle_in, *edge_bundle_out;
    uint32_t *edge_bundle_node;  /* By edge bundle: NO_ID, but while a graph is being built.  */
    bool *is_paired_load;        /* By instruction.  Only when thorough.  */
    const float *save_frequency; /* By block.  Only when thorough.  */

    VEC(ra_bundle) bundles;
    ra_bank banks[RA_BANKS];
    range_bits partial; /* Vector registers that keep 8 bytes (low half), or 16 (high half).  */
    int64_t budget;     /* Work left for splitting and evicting, in segments and blocks visited.  */
    struct ra_notes *notes;          /* Null until one is taken.  */
    struct ra_helper_state *helpers; /* Null unless a library has asked for intervals.  */
    const struct ra_walker *walked;  /* Null unless one walk gave the answer.  */

    ra_mask used[RA_BANKS];
    VEC(ra_mask) spare_at_edit;
    VEC(ra_edit_site) edit_sites; /* Only if the host is to explain.  */
} ra_state;

static inline ra_state *ra_state_of(ra_host *host)
{
    return (ra_state *)host;
}

static inline bool ra_is_stuck(const ra_state *s)
{
    return s->answer->impossible != NO_ID;
}

/* The first point at which an access with ROLE needs its register, and the one after the last.  */
static inline ra_point access_from(step_id step, unsigned role)
{
    return role & (RA_READ | RA_EARLY) ? read_point(step) : write_point(step);
}

static inline ra_point access_to(step_id step, unsigned role)
{
    return role & RA_WRITE ? write_point(step) + 1 : write_point(step);
}

static inline block_id block_at(const ra_state *s, ra_point point)
{
    return s->steps.at[point / 2].block;
}

static inline ra_point block_from(const ra_state *s, block_id block)
{
    return read_point(s->label_of[block]);
}

static inline ra_point block_to(const ra_state *s, block_id block)
{
    return read_point(s->label_of[block + 1]);
}

static inline float step_frequency(const ra_state *s, step_id step)
{
    return s->problem->blocks[s->steps.at[step].block].frequency;
}

/* True if a set of registers is too small to confine a value to for one operand's sake.  */
static inline bool are_few(ra_mask regs)
{
    regs &= regs - 1;
    regs &= regs - 1;
    return (regs & (regs - 1)) == 0;
}

/* The var that stands for unit UNIT of an access.  */
static inline ra_var *accessed_var(const ra_state *s, access_id access, unsigned unit)
{
    return &s->vars.at[s->vars.at[s->accesses.at[access].var + unit].leader];
}

static inline ra_bundle *bundle_at(const ra_state *s, bundle_id id)
{
    return &s->bundles.at[id];
}

/* How many registers above the bundle's own VAR lies.  */
static inline unsigned lane_in(const ra_state *s, const ra_bundle *bundle, var_id var)
{
    return s->vars.at[var].lane - bundle->lowest_lane;
}

/* The other side of the copy that REF belongs to.  */
static inline access_id copy_partner(const ra_state *s, ra_ref ref)
{
    return 2 * s->steps.at[ref.step].first_access + 1 - ref.access;
}

/* The index of the first of REFS that is at STEP or later.  */
static inline uint32_t first_ref_from(const ref_vec *refs, step_id step)
{
    return PARTITION_POINT(i, 0, refs->len, refs->at[i].step < step);
}

static inline bool is_live_at(const ra_var *var, ra_point point)
{
    return segments_cover(&var->segments, point);
}

/* The phases, in order.  Each ends by calling ra_end_phase.  */
typedef enum ra_phase {
    PHASE_NONE,
    PHASE_SELECT,
    PHASE_LOWER,
    PHASE_LIVENESS,
    PHASE_COALESCE,
    PHASE_BUNDLES,
    PHASE_ASSIGN,
    PHASE_RECOLOUR,
    PHASE_RESOLVE,
} ra_phase;

extern const char *const ra_phase_names[];

void ra_select(ra_state *s);
void ra_lower(ra_state *s);
void ra_find_live_ranges(ra_state *s);
void ra_form_groups(ra_state *s, bool across_copies);
void ra_make_bundles(ra_state *s);
void ra_resolve(ra_state *s);

/* Runs those of the phases up to the bundles that are still to do.  False if that shows an
   instruction to be impossible.  */
bool ra_prepare(ra_state *s, bool coalesce);

/* The same, but for the bundles.  */
bool ra_prepare_groups(ra_state *s, bool coalesce);

/* Makes S a copy of GROUPED, which has its groups, so that it can go on to an answer of its own.  */
void ra_fork(ra_state *s, const ra_state *grouped);

/* Forgets all that the phases have done, and the answer too.  */
void ra_start_over(ra_state *s);

/* Dumps the state and checks its invariants, if that is asked for.  */
void ra_end_phase(ra_state *s, ra_phase phase);

/* Abandons the allocation, for a broken invariant or a misused helper.  */
_Noreturn void ra_fail(const ra_state *s, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Completes DONE from the state that led to its answer, which is quicker than to derive it.  */
void ra_publish(const ra_state *s, ra_allocation *done, bool with_places);

void ra_mark_hard_registers(ra_state *s);
void ra_find_edge_bundles(ra_state *s);

/* Lists each var's accesses under its leader.  */
void ra_collect_refs(ra_state *s);

/* The bank in which ALTERNATIVE of INSN takes OPERAND, whose rule it stores.  RA_BANKS if none.  */
unsigned ra_operand_bank(const ra_state *s, const ra_insn *insn, unsigned alternative, bool swapped,
                         const ra_operand *operand, ra_rule *rule);
