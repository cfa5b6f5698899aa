/* The allocator's question and its answer.  Nothing here knows GCC.

   bank       A register file.  A value lives in one bank for its whole life.
   value      What GCC calls a pseudo.  The first RA_REGS values stand for the hard registers.
   unit       The part of a value that fills one register.  Units are allocated one by one, and
              lie side by side only where an operand names several at once.
   view       Which units of its value an operand names.
   form       A pattern's decoded constraints: a rule for each operand in each alternative.
   edit       A move, store, load or recomputation that the answer adds.

   The answer puts nothing on an edge.  The caller gives a critical edge an empty block of its own
   if it is willing to split that edge.  */
#ifndef RTLBE_RA_MODEL_H
#define RTLBE_RA_MODEL_H

#include <stdbool.h>
#include <stdio.h>

#include "core/cfg/graph.h"

typedef uint32_t value_id;
typedef uint32_t insn_id;
typedef uint32_t operand_id;

enum { RA_GENERAL, RA_VECTOR, RA_PREDICATE, RA_BANKS };
enum { RA_BANK_SIZE = 32, RA_REGS = RA_BANKS * RA_BANK_SIZE, RA_MAX_UNITS = 8 };

/* A register is its bank times RA_BANK_SIZE plus its index.  A mask has a bit for each index.  */
typedef uint8_t ra_reg;
typedef uint32_t ra_mask;
enum { RA_NO_REG = 0xff, RA_NO_UNIT = 0xff };

/* Runs INDEX over the bits of MASK, lowest first.  */
#define MASK_EACH(index, mask)                                                                     \
    for (ra_mask index##_left = (mask), index;                                                     \
         index##_left && ((index) = (ra_mask)__builtin_ctz(index##_left), true);                   \
         index##_left &= index##_left - 1)

/* How much of a register a unit fills.  Within a bank, later ones are wider.  */
typedef enum ra_width {
    RA_4_BYTES,
    RA_8_BYTES,
    RA_16_BYTES,
    RA_SCALABLE_VECTOR,
    RA_SCALABLE_PREDICATE,
    RA_WIDTHS
} ra_width;

typedef struct ra_value {
    uint8_t units[RA_BANKS]; /* 0 in a bank where the value cannot live.  */
    uint8_t width[RA_BANKS];
    uint8_t natural_bank; /* One where it can live, to be kept unless another is cheaper.  */
} ra_value;

/* COUNT, WIDTH and STARTS describe the operand's own mode, also in banks where its value cannot
   live: an instruction that wants it there gets a copy.  COUNT is 0 where the mode does not fit.  */
typedef struct ra_view {
    uint8_t first[RA_BANKS], count[RA_BANKS], width[RA_BANKS];
    ra_mask starts[RA_BANKS]; /* The registers at which the mode may begin.  */
} ra_view;

/* What an instruction does to the units that an operand names.  A write that keeps some bits of
   them is a read as well.  RA_EARLY adds that no other operand may share them.  */
enum { RA_READ = 1, RA_WRITE = 2, RA_EARLY = 4 };

/* Positions for operands that have no rule: a register in an address, and one that may be
   anywhere.  */
enum { RA_IN_ADDRESS = 0xfe, RA_ANYWHERE = 0xff };

typedef struct ra_operand {
    const ra_view *view; /* Of a hard register, only COUNT and WIDTH in its own bank matter.  */
    value_id value;
    uint8_t role;
    uint8_t position; /* Which of the form's operands this is.  Hard registers obey no rule.  */
} ra_operand;

enum { RA_NO_TIE = 0xff };

typedef struct ra_rule {
    ra_mask regs[RA_BANKS];
    /* The position of the output whose register this input must have.  Inputs that are tied to
       one output name the same part of the same value.  */
    uint8_t tie;
    bool early;
} ra_rule;

typedef struct ra_form {
    uint8_t n_positions, n_alternatives;
    uint8_t commutative;      /* This position may swap with the next, or RA_NO_TIE.  */
    const uint8_t *penalties; /* By alternative: how much the pattern dislikes it.  */
    const ra_rule *rules;     /* By alternative, then by position.  */
} ra_form;

/* The registers that do not survive an instruction or the arrival at a block.  */
typedef struct ra_clobbers {
    ra_mask all[RA_BANKS];
    ra_mask above_8_bytes, above_16_bytes; /* Vector registers that keep only so much.  */
} ra_clobbers;

typedef enum ra_insn_kind {
    RA_INSN_PLAIN,
    RA_INSN_PURE,     /* Has no effect beyond what it writes.  */
    RA_INSN_CONSTANT, /* Pure, with one operand of one unit, and may be repeated anywhere.  */
    RA_INSN_EXTEND,   /* Pure.  Its first operand, of 4 bytes, is the low half of its second.  */
    RA_INSN_COPY,     /* Writes its first operand from its second.  It has no form.  */
    RA_INSN_UNDEFINE, /* Says that its operand holds nothing any longer.  */
    RA_INSN_BRANCH,   /* Ends its block, and nothing may follow it there.  */
} ra_insn_kind;

typedef struct ra_insn {
    const ra_form *form;         /* Null if no operand has a position in it.  */
    const ra_clobbers *clobbers; /* Take effect between the reads and the writes.  May be null.  */
    uint64_t alternatives;       /* Those that the operands outside the model allow; not 0.  */
    operand_id first_operand;
    uint16_t n_operands;
    uint8_t kind;
    uint8_t repeat_cost; /* Of a constant: the machine instructions that it takes.  */
    /* How many instructions on is the one that this could be joined with, or 0.  That takes this
       one's register to be left alone in between: the one it writes if the mate is earlier, and its
       first operand's if the mate is later.  */
    int8_t mate;
} ra_insn;

typedef struct ra_block {
    insn_id first_insn, end_insn; /* Blocks follow one another in the order of their numbers.  */
    float frequency;              /* Of an instruction added here.  1 at the function's entry.  */
    const ra_clobbers *arrival;   /* May be null.  */
    ra_mask defined, live_out;    /* General registers that arriving sets, and leaving reads.  */
} ra_block;

typedef struct ra_function {
    cfg_graph graph; /* The entry is block 0.  */
    /* By edge: the branch's outputs are written when it takes this edge.  Such an edge of a branch
       with outputs is the only way into its target, which has a higher number.  */
    const bool *delivers;
    const ra_block *blocks;
    const ra_insn *insns;
    const ra_operand *operands;
    const ra_value *values;
    uint32_t n_insns, n_operands, n_values;

    ra_mask allocatable[RA_BANKS];
    ra_mask preserved[RA_BANKS]; /* The prologue must save these if they are used.  */
    ra_mask saved[RA_BANKS];     /* Those of them that it saves anyway.  */
    bool returns_twice;          /* Control can arrive by ways that the graph does not show.  */
    bool for_size;
    bool explain; /* Take notes for core/explain.  The answer is the same.  */
} ra_function;

/* The answer.  */

/* Slots are numbered separately for each width.  */
typedef uint32_t slot_id;

typedef enum ra_edit_kind {
    RA_EDIT_MOVE,   /* TO <- FROM.  Between banks, 16 bytes are a pair of general registers.  */
    RA_EDIT_STORE,  /* SLOT <- FROM.  */
    RA_EDIT_LOAD,   /* TO <- SLOT.  */
    RA_EDIT_REPEAT, /* TO <- what the constant instruction REPEATED gives.  */
} ra_edit_kind;

typedef struct ra_edit {
    block_id block;
    /* The edit goes just before or just after this instruction, even if that is removed.  With
       NO_ID it goes at the start of the block, before those of any instruction.  */
    insn_id insn;
    bool after;
    uint8_t kind, width;
    ra_reg to, from;
    union {
        slot_id slot;
        insn_id repeated;
    };
    value_id value; /* Whose unit this is, for naming it, or NO_ID.  */
    ra_mask spare;  /* General registers that hold nothing here.  */
} ra_edit;

enum { RA_KEPT, RA_REMOVED, RA_SWAPPED };

typedef struct ra_result {
    /* An instruction whose operands cannot all have registers, or NO_ID.  If there is one, nothing
       else is valid.  */
    insn_id impossible;
    const uint8_t *fate;        /* By instruction.  RA_SWAPPED exchanges the commutative pair.  */
    const uint8_t *alternative; /* By instruction.  */
    /* By operand of a kept instruction: its first register.  A swapped operand takes this register
       with it to the other position.  */
    const ra_reg *regs;
    const ra_edit *edits; /* In the order in which they run.  */
    uint32_t n_edits;
    uint32_t n_slots[RA_WIDTHS];
    ra_mask used[RA_BANKS]; /* Every register that an edit or a value of ours touches.  */
    const struct ra_state *state;
} ra_result;

/* `fast` gives each unit one home.  `best` also joins copies and splits live ranges.  */
ra_result ra_allocate_fast(const ra_function *fn, arena *pool);
ra_result ra_allocate_best(const ra_function *fn, arena *pool);

typedef struct ra_location {
    enum { RA_NOWHERE, RA_IN_REG, RA_IN_SLOT, RA_REPEATED } kind;
    uint8_t width;
    uint32_t index; /* The register, the slot or the constant instruction.  */
} ra_location;

/* The bank that VALUE lives in.  */
unsigned ra_bank_of(const ra_result *result, value_id value);

/* The value that edits name when they move a unit of VALUE: itself, or one joined with it.  */
value_id ra_namesake(const ra_result *result, value_id value, unsigned unit);

/* Where a unit of VALUE is after INSN and the edits after it, or at the start of BLOCK if INSN is
   NO_ID.  A constant is always repeated, and any other unit that is dead there is nowhere.  */
ra_location ra_locate(const ra_result *result, value_id value, unsigned unit, block_id block,
                      insn_id insn);

/* For a unit that has died in BLOCK by the end of INSN, the last instruction after which it lived
   (NO_ID for the block's start).  Otherwise INSN.  */
insn_id ra_last_seen(const ra_result *result, value_id value, unsigned unit, block_id block,
                     insn_id insn);

/* Where a unit of VALUE is for all of its life, or nowhere if that changes.  */
ra_location ra_home(const ra_result *result, value_id value, unsigned unit);

/* The general registers that hold nothing just before INSN, and that no prologue need save.  */
ra_mask ra_spare_before(const ra_result *result, insn_id insn);

/* The hard registers of BANK that are live on both sides of the impossible instruction.  */
ra_mask ra_held_across(const ra_result *result, unsigned bank);

/* Says where each value went.  NAME writes how the caller knows a value.  */
void ra_print(FILE *out, const ra_result *result, void (*name)(FILE *, value_id, const void *),
              const void *names);

#endif
