/* The machine model: a function's allocated code, as the late passes see it.

   A pass reads the model and proposes *changes*.  A change is a group of *edits*, which the host
   makes all together or not at all.  The host then describes the new instructions, so the model
   always shows the code as it stands.

   An instruction whose operation is not listed here is *opaque*.  Its reads, writes and effects are
   still exact.  */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "core/cfg/order.h"
#include "core/machine/change_kinds.h"

/* Registers have GCC's numbers.  The general and the vector ones are the *data registers*.  */
typedef uint8_t mc_reg;
enum {
    MC_FRAME_POINTER = 29,
    MC_STACK_POINTER = 31,
    MC_GENERAL_REGS = 32,
    MC_DATA_REGS = 64,
    MC_FLAGS = 66,
    MC_REGS = 96,
    MC_NO_REG = 255,
};

/* A set of registers.  Bit MC_REGS + N stands for the upper half of general register N, and comes
   only with bit N.  */
typedef unsigned __int128 mc_regs __attribute__((aligned(8)));

static inline mc_regs mc_bit(unsigned reg)
{
    return (mc_regs)1 << reg;
}

static inline bool mc_has(mc_regs set, unsigned reg)
{
    return reg < MC_REGS && set >> reg & 1;
}

static inline bool mc_has_upper(mc_regs set, unsigned reg)
{
    return reg < MC_GENERAL_REGS && set >> (MC_REGS + reg) & 1;
}

/* SET with the upper half of each general register in it.  */
static inline mc_regs mc_with_uppers(mc_regs set)
{
    return set | (mc_regs)(uint32_t)set << MC_REGS;
}

static inline mc_regs mc_without_uppers(mc_regs set)
{
    return set & (mc_bit(MC_REGS) - 1);
}

static inline unsigned mc_lowest(mc_regs set)
{
    return (uint64_t)set ? (unsigned)__builtin_ctzll((uint64_t)set)
                         : 64 + (unsigned)__builtin_ctzll((uint64_t)(set >> 64));
}

/* Runs INDEX over the bits of SET, lowest first.  */
#define MC_EACH(index, set)                                                                        \
    for (mc_regs index##_left = (set), index##_once = 1; index##_once; index##_once = 0)           \
        for (unsigned index; index##_left && ((index) = mc_lowest(index##_left), true);            \
             index##_left &= index##_left - 1)

static inline bool mc_is_general(unsigned reg)
{
    return reg < MC_GENERAL_REGS;
}

static inline bool mc_same_bank(unsigned a, unsigned b)
{
    return a / MC_GENERAL_REGS == b / MC_GENERAL_REGS;
}

/* The width of a value that fills a scalable register.  */
enum { MC_WHOLE = UINT16_MAX };

typedef enum mc_operation {
    MC_OPAQUE,
    MC_COPY,     /* Within one bank.  */
    MC_NUMBER,   /* AMOUNT, into a general register.  */
    MC_CONSTANT, /* Any other constant.  Two are the same if they have one AMOUNT and one width.  */
    MC_ADD,      /* The source plus AMOUNT.  */
    MC_SUBTRACT, /* The first source less the second.  */
    MC_COMPARE,  /* Two sources, or one with AMOUNT.  BITS tells the kinds of comparison apart.  */
    MC_EXTEND,   /* The source, as wide as it is read, extended to BITS.  */
    MC_SELECT,   /* One of the sources or a number, by the flags.  */
    MC_BROADCAST, /* The source into each lane of a vector.  */
    MC_LOAD,      /* One register, from the access.  */
    MC_STORE,     /* The source, or zero if there is none, to the access.  */
    MC_LOAD_PAIR,
} mc_operation;

enum mc_trait {
    MC_STAYS = 1, /* It is needed even if nobody reads its results.  */
    MC_UNWINDS =
        2,        /* Unwind tables describe it, so it keeps its place among others that they do.  */
    MC_FENCE = 4, /* Neither an access nor an instruction that UNWINDS may pass it.  */
    MC_BARRIER = 8, /* Nothing may pass it.  It is a fence too.  */
    MC_CALLS = 16,
    MC_JUMPS = 32, /* And does nothing else.  */
    MC_READS_MEMORY = 64,
    MC_WRITES_MEMORY = 128,
    MC_SIGNED = 256, /* Its extension, or its load, copies the sign.  */
    MC_LOCAL = 512,  /* It stores to a spill slot or an automatic variable.  */
};

typedef struct mc_operand {
    mc_reg reg;
    uint16_t bits; /* How many are read.  */
} mc_operand;

typedef enum mc_write_back { MC_NO_WRITE_BACK, MC_POST_INDEX, MC_PRE_INDEX } mc_write_back;

/* SIZE bytes at BASE plus OFFSET, as the base is beforehand.  */
typedef struct mc_access {
    mc_reg base; /* MC_NO_REG if the address has another form or the size is unknown.  */
    uint8_t write_back;
    uint16_t size;
    int32_t offset, step;
} mc_access;

/* How many low bits of a general register a result may occupy: at most LIMIT, and at most what RULE
   makes of the widths of the sources and of FLOOR, the width of any number among the operands.  */
typedef struct mc_bound {
    enum __attribute__((packed)) { MC_BOUND_FIXED, MC_BOUND_MIN, MC_BOUND_MAX, MC_BOUND_SUM } rule;
    uint8_t limit, floor;
} mc_bound;

typedef uint32_t insn_id;
enum { MC_MAX_SOURCES = 4 };

typedef struct mc_insn {
    insn_id prev, next; /* Within the block, or NO_ID.  */
    block_id block;     /* NO_ID once it is deleted.  */
    uint16_t traits;
    uint8_t operation;
    uint8_t n_sources;

    mc_regs reads, writes;
    mc_regs kills; /* Those of WRITES of which nothing survives.  */
    mc_regs live_after;
    uint64_t pinned;   /* The data registers in it that cannot be exchanged for others.  */
    uint64_t modified; /* Those that one operand both reads and writes.  */

    /* The data registers that it reads, but for the access's base.  Some pinned ones are
       missing.  */
    mc_operand sources[MC_MAX_SOURCES];
    mc_reg dest; /* The one register that it computes, or MC_NO_REG.  */
    mc_bound bound;
    uint16_t bits; /* The width of what it computes.  */
    int64_t amount;
    mc_access access;
    mc_reg paired[2]; /* What MC_LOAD_PAIR loads, in the order of their addresses.  */
} mc_insn;

typedef struct mc_block {
    insn_id first, last;
    mc_regs live_in, live_out;
    float frequency;
    bool is_cold; /* It is expected never to run.  */
} mc_block;

typedef enum mc_edit_kind {
    MC_DELETE, /* INSN.  TO is a register that holds its result at that point, if one does.  */
    MC_RENAME_READS, /* FROM becomes TO where INSN reads or modifies it.  */
    MC_RENAME_WRITE, /* FROM becomes TO where INSN only writes it.  */
    MC_EXTEND_READS, /* Where INSN reads FROM, it now makes the extension OTHER itself.  */
    MC_READDRESS,  /* INSN accesses AMOUNT bytes from the base TO, or writes AMOUNT back to it.  */
    MC_ABSORB,     /* The load INSN also does what OTHER does to its result.  */
    MC_JOIN,       /* INSN also does what OTHER did at the same moment, and OTHER is gone.  */
    MC_MOVE,       /* INSN goes just before OTHER.  */
    MC_MAKE_COPY,  /* INSN sets its register to as many bits of FROM as it loaded.  */
    MC_MAKE_ADD,   /* INSN sets its register to FROM plus AMOUNT.  */
    MC_INSERT_ADD, /* TO = FROM + AMOUNT goes just before OTHER.  */
    MC_APPEND,     /* A duplicate of OTHER goes at the end of BLOCK, before any jump.  */
    /* These change no instruction.  They tell the host, for the sake of debug information, that: */
    MC_NARROWED, /* only the low AMOUNT bits of INSN's result are as they were; */
    MC_ADVANCED, /* FROM is greater by AMOUNT at the start of BLOCK.  */
} mc_edit_kind;

typedef struct mc_edit {
    mc_edit_kind kind;
    insn_id insn, other;
    block_id block;
    mc_reg from, to;
    uint8_t write_back;
    int64_t amount;
} mc_edit;

typedef struct mc_function mc_function;

/* All renamings take place at once, and then the other edits in turn.  If N_ORDERED is not 0, the
   consecutive instructions in ORDER, the first of which is FIRST, are then put into that order.  */
typedef struct mc_change {
    change_kind kind;
    const mc_edit *edits;
    uint32_t n_edits, n_ordered;
    const insn_id *order;
    insn_id first;
} mc_change;

/* What the passes ask of the compiler.  */
typedef struct mc_host {
    /* False if the change is refused.  FN->refused is then an instruction at fault, or NO_ID.  */
    bool (*apply)(mc_function *fn, const mc_change *change);
    /* False if the objects and the types that two instructions access let them change places.  */
    bool (*may_conflict)(mc_function *fn, insn_id earlier, insn_id later);

    /* The cycles until CONSUMER, or any instruction if that is NO_ID, can use PRODUCER's
       result.  */
    unsigned (*latency)(mc_function *fn, insn_id producer, insn_id consumer);
    /* True if the core runs the two as one when they are neighbours.  */
    bool (*fuses)(mc_function *fn, insn_id first, insn_id second);
    /* The pipeline: empties it, starts INSN if there is room in this cycle, and ends the cycle.  It
       must be emptied once before any latency is asked.  */
    void (*drain)(mc_function *fn);
    bool (*issue)(mc_function *fn, insn_id insn);
    void (*tick)(mc_function *fn);
} mc_host;

struct mc_function {
    arena *pool;
    const mc_host *host;
    cfg_graph graph;
    cfg_order order;
    block_id exit;
    bool for_size;
    /* By edge: no code can go on it, and nothing that is known about registers crosses it.  */
    const bool *is_abnormal;
    mc_block *blocks;
    VEC(mc_insn) insns;

    mc_regs reserved; /* Always live, and never exchanged.  */
    mc_regs live_at_exit;
    uint64_t scratch; /* The data registers that the function may use without saving them.  */
    uint64_t used;    /* Those that it, or a function that it calls, changes already.  */
    /* The offsets from the stack pointer at which only this function's instructions reach memory,
       unless they give an address away.  */
    int32_t private_start, private_end;

    bool tracks_liveness; /* Each change keeps LIVE_AFTER up to date within its blocks.  */
    VEC(mc_edit) edits;   /* Of the change that is being put together.  */
    insn_id refused;
};

static inline mc_insn *mc_at(const mc_function *fn, insn_id id)
{
    return &fn->insns.at[id];
}

/* Run ID over the instructions of BLOCK.  The body may delete any of them, the current one too.  */
#define MC_EACH_INSN(id, fn, block)                                                                \
    for (insn_id id = (fn)->blocks[block].first; (id) != NO_ID; (id) = mc_next_left(fn, id))

static inline insn_id mc_next_left(const mc_function *fn, insn_id id)
{
    do
        id = mc_at(fn, id)->next;
    while (id != NO_ID && mc_at(fn, id)->block == NO_ID);
    return id;
}

/* Runs BLOCK over the blocks that the entry reaches, in reverse postorder.  */
#define MC_EACH_BLOCK(block, fn)                                                                   \
    for (block_id block##_rank = 0, block;                                                         \
         block##_rank < (fn)->order.n_reached && ((block) = (fn)->order.rpo[block##_rank], true);  \
         block##_rank++)

static inline bool mc_touches_memory(const mc_insn *insn)
{
    return insn->traits & (MC_READS_MEMORY | MC_WRITES_MEMORY);
}

/* How many bits of REG the instruction reads as a source, which may be none.  */
static inline unsigned mc_source_bits(const mc_insn *insn, mc_reg reg)
{
    for (unsigned i = 0; i < insn->n_sources; i++)
        if (insn->sources[i].reg == reg)
            return insn->sources[i].bits;
    return 0;
}

/* True if INSN has REG only as the base of its access, which may be given another address.  */
static inline bool mc_only_addresses_by(const mc_insn *insn, mc_reg reg)
{
    return insn->access.base == reg && !insn->access.write_back && !mc_has(insn->pinned, reg) &&
           !mc_source_bits(insn, reg);
}

/* True if two accesses, whose offsets are from one value, have no byte in common.  */
static inline bool mc_lie_apart(int64_t a, unsigned a_size, int64_t b, unsigned b_size)
{
    return a + a_size <= b || b + b_size <= a;
}

/* For the host.  mc_link puts ID before NEXT, or at the end of BLOCK if NEXT is NO_ID.  */
void mc_link(mc_function *fn, insn_id id, block_id block, insn_id next);
void mc_unlink(mc_function *fn, insn_id id);

/* Liveness.  */

static inline mc_regs mc_live_before(const mc_function *fn, const mc_insn *insn)
{
    return (insn->live_after & ~insn->kills) | insn->reads | fn->reserved;
}

/* Works out all of it afresh, and starts to track it.  */
void mc_find_liveness(mc_function *fn);

/* For the host: what is live just before NEXT, or at the end of BLOCK, may have changed.  */
void mc_update_liveness(mc_function *fn, block_id block, insn_id next);

/* Changes.  */

static inline void mc_add_edit(mc_function *fn, mc_edit edit)
{
    VEC_PUSH(fn->pool, fn->edits, edit);
}

#ifndef __cplusplus
#define MC_EDIT(fn, ...) mc_add_edit(fn, (mc_edit){.kind = __VA_ARGS__})
#endif

/* Hands the edits so far to the host.  True if they were made.  */
bool mc_propose(mc_function *fn, change_kind kind);

/* The same, with the deletion of ID as the last edit.  */
bool mc_propose_deleting(mc_function *fn, insn_id id, mc_reg holder, change_kind kind);

/* Drops the edits so far, and gives false.  */
bool mc_withdraw(mc_function *fn);

/* mcode_text.c.  */
void mc_print(FILE *out, const mc_function *fn);
