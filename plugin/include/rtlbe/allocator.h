/* The interface between rtlbe and a register allocator: a problem, an answer, and helpers.

       static void allocate(const ra_problem *problem, ra_answer *answer, ra_host *host) { ... }
       RA_DEFINE_ALLOCATOR("mine", allocate);

       gcc -std=c11 -shared -fPIC -I PREFIX/include mine.c -o mine.so

   bank       A register file.
   value      What GCC calls a pseudo.  The first RA_REGS values stand for the hard registers.
   unit       The part of a value that fills one register.  Units are allocated one by one, and
              lie side by side only where an operand names several at once.
   view       Which units of its value an operand names.
   form       A pattern's decoded constraints: a rule for each operand in each alternative.
   edit       A move, store, load or rematerialisation that the answer adds.

   A library that was built with one version of this header works with every later rtlbe.  What is
   found in arrays keeps its size.  The problem, the costs, the answer, an interval and the host
   grow at their ends, and only rtlbe creates them.  An allocator is shown no constant that its
   version lacks, and what it leaves zero in the answer is never needed.  */
#ifndef RTLBE_ALLOCATOR_H
#define RTLBE_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define RA_VERSION 1

/* The index of a block, edge, instruction, operand, value, slot or interval.  */
typedef uint32_t ra_id;
#define RA_NO_ID UINT32_MAX

/* Registers.  */

enum { RA_GENERAL, RA_VECTOR, RA_PREDICATE, RA_BANKS };
enum { RA_BANK_SIZE = 32, RA_REGS = RA_BANKS * RA_BANK_SIZE, RA_MAX_UNITS = 8 };

/* A register is its bank times RA_BANK_SIZE plus its index.  A mask has a bit for each index.  */
typedef uint8_t ra_reg;
typedef uint32_t ra_mask;
enum { RA_NO_REG = 0xff, RA_NO_UNIT = 0xff };

/* How much of a register a unit fills.  Within a bank, later ones are wider.  */
typedef enum ra_width {
    RA_4_BYTES,
    RA_8_BYTES,
    RA_16_BYTES,
    RA_SCALABLE_VECTOR,
    RA_SCALABLE_PREDICATE,
    RA_WIDTHS
} ra_width;

/* The problem.  */

typedef struct ra_value {
    uint8_t units[RA_BANKS]; /* 0 in a bank where the value cannot live.  */
    uint8_t width[RA_BANKS];
    uint8_t natural_bank; /* One where it can live, to be kept unless another is cheaper.  */
} ra_value;

/* COUNT, WIDTH and STARTS describe the operand's own mode, also in banks where its value cannot
   live: an instruction that wants it there needs a copy.  COUNT is 0 where the mode does not
   fit.  */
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
    ra_id value;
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
    RA_INSN_CONSTANT, /* Pure, with one operand of one unit, and may be rematerialised anywhere.  */
    RA_INSN_EXTEND,   /* Pure.  Its first operand, of 4 bytes, is the low half of its second.  */
    RA_INSN_COPY,     /* Writes its first operand from its second.  It has no form.  */
    RA_INSN_UNDEFINE, /* Says that its operand holds nothing any longer.  It must be removed.  */
    RA_INSN_BRANCH,   /* Ends its block, and nothing may follow it there.  */
} ra_insn_kind;

typedef struct ra_insn {
    const ra_form *form;         /* Null if no operand has a position in it.  */
    const ra_clobbers *clobbers; /* Take effect between the reads and the writes.  May be null.  */
    uint64_t alternatives;       /* Those that the operands outside the problem allow; not 0.  */
    ra_id first_operand;
    uint16_t n_operands;
    uint8_t kind;
    uint8_t remat_cost; /* Of a constant: the machine instructions that it takes.  */
    /* How many instructions on is the one that this could form a load or store pair with, or 0.
       That takes this one's register to be left alone in between: the one it writes if the other is
       earlier, and its first operand's if the other is later.  */
    int8_t pair_hint;
    /* Of a constant: how many instructions back is the first that makes the same one, or 0.  */
    uint32_t repeats;
} ra_insn;

typedef struct ra_block {
    ra_id first_insn, end_insn; /* Blocks follow one another in the order of their numbers.  */
    float frequency;            /* Of an instruction added here.  1 at the function's entry.  */
    const ra_clobbers *arrival; /* May be null.  */
    ra_mask defined, live_out;  /* General registers that arriving sets, and leaving reads.  */
} ra_block;

typedef struct ra_edge {
    ra_id from, to;
} ra_edge;

/* An answer puts nothing on an edge.  A critical edge that may be split has an empty block.  */
typedef struct ra_graph {
    uint32_t n_blocks, n_edges;
    ra_id entry;
    const ra_edge *edges;
    /* The edges that leave B are succs[succ_start[B]] up to succs[succ_start[B + 1]].  */
    const uint32_t *succ_start, *pred_start;
    const ra_id *succs, *preds;
} ra_graph;

/* What each thing costs each time that it runs.  */
typedef struct ra_costs {
    float move[RA_BANKS][RA_BANKS]; /* By the bank of the destination, then of the source.  */
    float load[RA_BANKS], store[RA_BANKS];
    float save[RA_BANKS]; /* Of a preserved register by the prologue, with its restore.  */
    float remat;          /* For each instruction of a constant.  */
    float penalty;        /* For each point of an alternative's penalty.  */
} ra_costs;

typedef struct ra_problem {
    ra_graph graph; /* The entry is block 0.  */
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
    /* Control can arrive by ways that the graph does not show, and finds each slot as the last
       store left it.  So no two values may share a slot, nor be coalesced.  */
    bool returns_twice;
    bool own_slots; /* The user asks that values do not take turns in a slot.  */
    bool for_size;
    const ra_costs *costs;

    /* For people to read.  Each may be null, and so may each element.  */
    const char *name;
    const char *const *value_names, *const *insn_names;

    bool measured; /* The frequencies come from a profile, and are no guess.  */
} ra_problem;

/* The answer.  */

typedef enum ra_edit_kind {
    RA_EDIT_MOVE,  /* TO <- FROM.  Between banks, 16 bytes are a pair of general registers.  */
    RA_EDIT_STORE, /* SLOT <- FROM.  */
    RA_EDIT_LOAD,  /* TO <- SLOT.  */
    RA_EDIT_REMAT, /* TO <- what the instruction CONSTANT gives.  */
} ra_edit_kind;

typedef struct ra_edit {
    ra_id block;
    /* The edit goes just before or just after this instruction, even if that is removed.  With
       RA_NO_ID it goes at the start of the block, before those of any instruction.  */
    ra_id insn;
    bool after;
    uint8_t kind, width;
    ra_reg to, from; /* RA_NO_REG for the side that is no register.  */
    union {
        ra_id slot; /* Slots are numbered separately for each width.  */
        ra_id constant;
    };
    ra_id value; /* Whose unit this is, for naming it, or RA_NO_ID.  */
} ra_edit;

typedef enum ra_reason_kind {
    RA_WHY_UNSTATED,
    RA_WHY_PRESSURE,   /* More units are live than there are registers.  */
    RA_WHY_GAPS,       /* Registers are free at each point, but no one of them throughout.  */
    RA_WHY_CLOBBER,    /* The instruction destroys registers.  */
    RA_WHY_ARRIVAL,    /* So does an edge that leaves the block at the instruction.  */
    RA_WHY_CONSTRAINT, /* The instruction takes only some registers.  */
    RA_WHY_TUPLE,      /* The instruction takes consecutive registers.  */
    RA_WHY_SAVE_COST,  /* Saving another register in the prologue would cost more.  */
    /* The rest explain copies only.  */
    RA_WHY_FIXED,   /* One side is a hard register.  */
    RA_WHY_BANKS,   /* The two sides are in different banks.  */
    RA_WHY_OVERLAP, /* One side changes while the other is live.  */
    RA_WHY_TIE,     /* The instruction overwrites an input that is needed later.  */
    RA_WHY_UNTRIED, /* The allocator did not try to join the sides.  */
} ra_reason_kind;

/* What stood in the allocator's way.  Dumps, remarks and the record all tell this.  */
typedef struct ra_reason {
    uint8_t kind;
    bool by_choice;             /* A register may have been free, at a higher price.  */
    ra_id block, insn;          /* Where the obstacle is.  INSN may be RA_NO_ID.  */
    uint32_t needed, available; /* In registers.  Both are 0 where no count was to blame.  */
} ra_reason;

/* Only pure instructions and copies may be removed.  RA_SWAPPED exchanges the commutative pair.  */
enum { RA_KEPT, RA_REMOVED, RA_SWAPPED };

/* An allocator gets one in which IMPOSSIBLE is RA_NO_ID and all else is zero.  */
typedef struct ra_answer {
    /* An instruction whose operands cannot all have registers.  If there is one, nothing else is
       read, and rtlbe eases that instruction if it can and asks again.  */
    ra_id impossible;
    uint8_t *fate;        /* By instruction.  */
    uint8_t *alternative; /* By instruction.  */
    /* By operand of a kept instruction: its first register.  A swapped operand takes this register
       with it to the other position.  */
    ra_reg *regs;
    ra_edit *edits; /* By block, and then in the order in which they run.  */
    uint32_t n_edits;
    uint32_t n_slots[RA_WIDTHS];
    ra_reason *edit_reasons; /* By edit.  May be null.  */
    ra_reason *copy_reasons; /* By instruction, for the copies that are kept.  May be null.  */
} ra_answer;

/* The helpers.  They reduce the problem to live intervals, each of which wants a register out of a
   set.  Ties and changes of bank have then become copies, and an operand that is written early is
   live early.  An allocator assigns or spills every interval, and `resolve' makes the answer.  */

/* Points follow the order of the code.  Operands are read at even ones and written at odd ones.  */
typedef uint32_t ra_point;

/* The register LANE places above an interval's own is taken at the points FROM up to TO.  */
typedef struct ra_span {
    ra_point from, to;
    uint32_t lane;
} ra_span;

typedef struct ra_use {
    ra_point point;
    float frequency;
    uint8_t role;
} ra_use;

typedef struct ra_interval {
    const ra_span *spans; /* In order of their starts.  With none, the interval needs nothing.  */
    const ra_use *uses;   /* In the order of the code.  */
    uint32_t n_spans, n_uses;
    ra_point from, to; /* The spans lie within these.  */
    ra_id value;       /* One of those that it holds.  */
    ra_mask lanes;     /* A bit for each lane: 1, unless an operand takes several registers.  */
    ra_mask allowed;   /* The registers that all of its operands accept for its own.  */
    ra_mask safe;      /* Those of them that no hard register or clobber takes while it lives.  */
    float weight;      /* How often it is used, for its length.  */
    uint8_t bank;
    /* The parts of an interval fit where the whole did, if each is assigned as much higher as its
       BASE_LANE is.  */
    uint8_t base_lane;
    bool essential; /* It can be neither spilled nor split.  */
} ra_interval;

/* The intervals FIRST up to END.  */
typedef struct ra_intervals {
    ra_id first, end;
} ra_intervals;

/* A helper that is misused does not return, and rtlbe reports the misuse.  */
typedef struct ra_host ra_host;
struct ra_host {
    uint32_t version; /* rtlbe's own RA_VERSION.  */
    bool explain;     /* Someone will read the answer's reasons.  */
    FILE *dump; /* Where to tell of each decision, under dump=ira-details.  Otherwise null.  */

    /* COUNT zeroed elements, which last for as long as the answer is needed.  Never null.  */
    void *(*alloc)(ra_host *host, size_t count, size_t size);

    /* Sets the answer's FATE and ALTERNATIVE, and gives by value the bank that goes with them.  It
       may set IMPOSSIBLE instead.  */
    const uint8_t *(*choose_alternatives)(ra_host *host);

    /* Chooses alternatives, if that is still to do, and finds the intervals.  With COALESCE, values
       that are copies of each other share one where they can.  An allocator must return if
       IMPOSSIBLE is then set.  */
    ra_intervals (*find_intervals)(ra_host *host, bool coalesce);
    const ra_interval *(*interval)(ra_host *host, ra_id interval);

    /* The safe registers in which the interval meets none that is assigned.  */
    ra_mask (*free_regs)(ra_host *host, ra_id interval);

    /* The registers in which a copy to or from the interval would vanish, as things are.  */
    ra_mask (*hints)(ra_host *host, ra_id interval);

    /* INDEX is that of a register in the interval's bank.  Nothing checks here that it is free.  */
    void (*assign)(ra_host *host, ra_id interval, unsigned index);
    void (*unassign)(ra_host *host, ra_id interval);

    /* Each ends an interval, which loses its register, and gives those that take its place.  A
       spill leaves a short essential interval wherever an operand still needs a register.  A split
       makes one of each connected part that lies from FROM up to TO, and then one of all the rest.
       The rest also gets the ends of any edges that meet both within those points and outside.  */
    ra_intervals (*spill)(ra_host *host, ra_id interval);
    ra_intervals (*split)(ra_host *host, ra_id interval, ra_point from, ra_point to);

    /* Sets IMPOSSIBLE, for an essential interval that can have no register.  */
    void (*give_up)(ra_host *host, ra_id interval);

    /* Fills in the answer: joins the parts of each value with moves, stores and loads, orders the
       moves that are simultaneous, and shares out the slots.  No interval may change
       afterwards.  */
    void (*resolve)(ra_host *host);

    /* What a whole answer costs for each call of the function.  Less is better.  */
    double (*score)(ra_host *host, const ra_answer *answer);
};

/* The allocator.  */

typedef struct ra_allocator {
    uint32_t version; /* RA_VERSION, as it was built.  */
    const char *name;
    /* May be called more than once for a function.  It must give one answer to one problem.  */
    void (*allocate)(const ra_problem *problem, ra_answer *answer, ra_host *host);
} ra_allocator;

#ifdef __cplusplus
#define RA_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define RA_EXPORT __attribute__((visibility("default")))
#endif

/* A library says this once.  */
#define RA_DEFINE_ALLOCATOR(name, allocate)                                                        \
    RA_EXPORT const ra_allocator rtlbe_allocator = {RA_VERSION, name, allocate}

#endif
