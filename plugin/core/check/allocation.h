/* Proves that two programs over one flow graph, a function before and after allocation, read the
   same values.

   A *place* is a byte of a register, a pseudo or the frame.  The old program has the pseudos and
   one set of registers, and the new program has the frame and another.  Data is followed in
   *granules* of at most eight bytes, each named by the place of its least significant byte.

   The caller runs each block once, symbolically: it reads and writes places, and states the
   *goals* that an old value equal a new one.  Most goals are met at once.  The others speak of
   what places held when the block began, and check_prove carries those backwards along every
   path until both sides come from one definition:

       block 1    r7 = x0 = fresh      frame[8] = x0           fresh = fresh: proved
       block 2    r9 = r7              call                    r7 = frame[8]?
       block 3    x3 = frame[8]        goal r9 = x3            r9 = frame[8]?

   Bytes that the old program never defined are equal to anything.  */
#pragma once

#include <stdbool.h>

#include "core/support/vec.h"

typedef struct checker checker;
typedef uint32_t check_block;
typedef uint32_t check_place;

enum { CHECK_GRANULE = 8, CHECK_REGISTER_BYTES = 256, CHECK_MAX_REGISTERS = 128 };

typedef enum check_space {
    CHECK_OLD_REGISTERS,
    CHECK_NEW_REGISTERS,
    CHECK_PSEUDOS,
    CHECK_FRAME
} check_space;

enum { CHECK_SPACE_SHIFT = 30, CHECK_BYTE_MASK = (1 << CHECK_SPACE_SHIFT) - 1 };

/* Register R begins at byte R * CHECK_REGISTER_BYTES of its space.  */
static inline check_place check_at(check_space space, int64_t byte)
{
    return (uint32_t)space << CHECK_SPACE_SHIFT | (uint32_t)(byte & CHECK_BYTE_MASK);
}

typedef enum check_kind {
    CHECK_SYMBOL,    /* A constant that the caller numbers.  Symbol 0 is the number 0.  */
    CHECK_INCOMING,  /* What a place held when the block began.  */
    CHECK_FRESH,     /* The result of an instruction, equal only to itself.  */
    CHECK_OPERATION, /* A function of two values.  */
} check_kind;

/* The low WIDTH bytes of something plus OFFSET.  Any further bytes are undefined in the old
   program and junk in the new one, so a zeroed value stands for either.  */
typedef struct check_value {
    uint64_t offset;
    uint32_t id;
    uint8_t kind, width;
} check_value;

static inline check_value check_symbol(uint32_t symbol, uint64_t offset)
{
    check_value value = {offset, symbol, CHECK_SYMBOL, CHECK_GRANULE};
    return value;
}

static inline check_value check_nothing(void)
{
    check_value value = {0, 0, CHECK_SYMBOL, 0};
    return value;
}

static inline check_value check_narrow(check_value value, unsigned width)
{
    value.width = width < value.width ? width : value.width;
    return value;
}

static inline check_value check_offset(check_value value, uint64_t offset)
{
    value.offset += offset;
    return value;
}

/* The graph.  Block 0 is the entry, where both sets of registers hold the same.  */

checker *check_new(arena *pool, uint32_t n_blocks);
check_block check_add_block(checker *c);
void check_add_edge(checker *c, check_block from, check_block to);

/* A block that stands for longjmp: its predecessors end in calls, and its successors begin where
   setjmp returns.  A pseudo that has changed since that setjmp is undefined after it.  */
check_block check_add_longjmp(checker *c);

/* Running a block.  No granule may straddle a multiple of CHECK_GRANULE.  */

void check_enter(checker *c, check_block block);
check_value check_read(const checker *c, check_place place, unsigned width);

/* Overwrites SIZE bytes, even if VALUE has fewer.  */
void check_write(checker *c, check_place place, unsigned size, check_value value);

typedef struct check_registers {
    uint64_t bits[CHECK_MAX_REGISTERS / 64];
} check_registers;

/* Destroys all but the low KEPT granules of REGISTERS, in both programs.  */
void check_destroy(checker *c, check_registers registers, unsigned kept);

check_value check_fresh(checker *c);

/* A fresh value whose low bytes are those of LOW, which is a value of the new program.  */
check_value check_widen(checker *c, check_value low);

/* Operations are equal if their codes and arguments are.  Only these codes have a meaning.  */
enum { CHECK_ADD = 0, CHECK_PACK = 1, CHECK_SHIFT_LEFT = 2 };
check_value check_apply(checker *c, uint32_t code, check_value left, check_value right);

/* Bytes within a granule, for what is written in pieces and read whole, or the other way round.  */

/* VALUE without its low BYTES.  Nothing if those may have carried into the rest.  */
check_value check_slice(const checker *c, check_value value, unsigned bytes);

/* LOW with HIGH directly above it.  */
check_value check_pack(checker *c, check_value low, check_value high);

/* Like check_read, which gives only the lowest of several pieces.  */
check_value check_gather(checker *c, check_place place, unsigned width);

/* Records that OPERATION, just made by check_apply, has the value CONSTANT.  */
void check_equate(checker *c, check_value operation, check_value constant);

/* The simplest form of VALUE.  It is a CHECK_SYMBOL if this block alone shows it constant.  */
check_value check_simplify(const checker *c, check_value value);

/* Goals.  TAG is the caller's name for one.  False if it was met at once and so is not kept.  */

bool check_require(checker *c, check_value old_value, check_value new_value, uint32_t tag);
uint32_t check_goal_count(const checker *c);

/* Of the goals from number FIRST on, either those before SECOND or the rest must be met.  */
void check_either(checker *c, uint32_t first, uint32_t second);

typedef struct check_verdict {
    bool proved;
    uint32_t tag;      /* The first goal that is not met...  */
    check_block block; /* ...and the block that shows it.  */
} check_verdict;

check_verdict check_prove(checker *c);
