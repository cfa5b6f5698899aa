/* The current function as the allocator's model, and the way back from the model to its RTL.  */
#pragma once

#include "gcc/target/matching.h"
#include "gcc/ra/making.h"

extern "C" {
#include "core/frame/reach.h"
#include "core/ra/model/pair_hints.h"
}

/* A place in a pattern that holds OPERAND.  A duplicated operand has several.  */
struct reg_site {
    rtx *loc;
    operand_id operand;
};

struct debug_site {
    rtx_insn *insn;
    block_id block;
    insn_id after; /* NO_ID at the start of the block.  */
};

struct insn_origin {
    rtx_insn *insn;
    uint32_t first_site;
    making how;
    bool writes_back;
};

/* A block of the model is one of GCC's, or stands for an edge that has none yet.  */
struct block_origin {
    basic_block block;
    edge on_edge;
};

/* What has been tried for an asm with several alternatives.  */
struct asm_history {
    alternative_set abandoned; /* They need more registers than there are.  */
    bool has_homes;            /* Its wide operands have been given homes in the frame.  */
    alternative_set postponed; /* Left out until the others fail: they would undo a relief.  */
    rtx *constants;            /* By position: the operand as it was, if that was a constant.  */
};

/* What lasts while the function is read again and again.  */
struct legaliser {
    arena *pool;
    VEC(rtx) homes; /* By register number: the memory of a pseudo that no register can hold.  */
    VEC(asm_history) asms; /* By UID.  */
    bool stale;            /* Instructions that were already read have changed, or the CFG must.  */
    bool split_edges;      /* Instructions wait on edges.  */
    int first_new_uid = get_max_uid();
    /* How many more repairs may be made.  Only those that go round in a circle use this up.  */
    int64_t patience = MAX_RECOG_OPERANDS * (int64_t(get_max_uid()) + MAX_RECOG_OPERANDS);
};

struct reading {
    ra_problem fn;
    arena *pool;
    legaliser *fixes;

    VEC(ra_insn) insns;
    VEC(ra_operand) operands;
    VEC(ra_value) values;
    VEC(ra_block) blocks;

    VEC(insn_origin) insn_origins; /* With one more at the end, to bound the last one's sites.  */
    VEC(block_origin) block_origins;
    VEC(rtx) pseudos; /* By value.  Null for a hard register or a scratch.  */
    id_vec value_ids; /* By register number, or NO_ID.  */
    VEC(reg_site) sites;
    VEC(stack_site) frame_sites;
    VEC(rtx) frame_mems; /* By frame site.  */
    VEC(debug_site) debug_sites;
    VEC(ra_base_use) base_uses; /* Of the block that was read last.  */
};

/* Reads the function, and legalises it on the way.  With SPLIT_EDGES the model may put edits on
   critical edges.  */
void read_function(reading *r, legaliser *fixes, bool split_edges, arena *pool);

/* Adds INSN to the model.  Gives false, and adds nothing, if it had to change or delete INSN: what
   now stands in its place must be read instead.  */
bool read_insn(reading *r, rtx_insn *insn, bool ends_block);

/* Sets the pair hints of the instructions in BLOCK, which has been read.  */
void read_pair_hints(reading *r, const ra_block *block);

/* Marks each constant that an earlier instruction makes too.  */
void find_repeated_constants(reading *r);

/* Gives the problem, its values and its instructions names for people to read.  */
void name_problem(reading *r);

static inline stack_offset to_stack_offset(poly_int64 offset)
{
    return {offset.coeffs[0] - offset.coeffs[1], offset.coeffs[1]};
}

static inline poly_int64 to_poly(stack_offset offset)
{
    return {offset.fixed + offset.scalable, offset.scalable};
}

static inline value_id value_of(const reading *r, const_rtx pseudo)
{
    return REGNO(pseudo) < r->value_ids.len ? r->value_ids.at[REGNO(pseudo)] : NO_ID;
}

static inline rtx memory_home(const legaliser *fixes, const_rtx pseudo)
{
    return REGNO(pseudo) < fixes->homes.len ? fixes->homes.at[REGNO(pseudo)] : NULL_RTX;
}
