/* Questions about a short run of instructions in one block.  They need liveness.  */
#pragma once

#include "core/machine/mcode.h"

/* No search looks further than this many instructions, so that the work stays linear.  */
enum { MC_WINDOW = 48 };

/* A *local range* is a value whose every reader stands soon after its definition in the same block,
   and could take it in another register.  An instruction that modifies the register is one more
   reader, and the range goes on through it.  */
typedef struct mc_range {
    insn_id def;
    mc_reg reg;
    uint32_t n_uses;
    insn_id uses[MC_WINDOW];
} mc_range;

/* False if what DEF writes to REG is not a local range.  */
bool mc_find_range(const mc_function *fn, insn_id def, mc_reg reg, mc_range *range);

/* The same for the value of REG that USE reads, if its definition could write another register.  */
bool mc_find_range_of_use(const mc_function *fn, insn_id use, mc_reg reg, mc_range *range);

static inline insn_id mc_range_end(const mc_range *range)
{
    return range->n_uses ? range->uses[range->n_uses - 1] : range->def;
}

/* Adds the edits that give all of RANGE the register TO, but for the reader EXCEPT.  */
void mc_rename_range(mc_function *fn, const mc_range *range, mc_reg to, insn_id except);

/* What the instructions strictly between two others do together.  */
typedef struct mc_span {
    mc_regs reads, writes;
    unsigned traits;
} mc_span;

mc_span mc_between(const mc_function *fn, insn_id first, insn_id last);

/* The registers that are live or named anywhere from the start of FIRST to the end of LAST.  All of
   them, if a barrier lies between.  */
mc_regs mc_busy_from(const mc_function *fn, insn_id first, insn_id last);

/* One of SPARES in the bank of LIKE, or MC_NO_REG.  One that the function changes anyway is
   preferred, since its callers may rely on the others.  */
mc_reg mc_choose_among(const mc_function *fn, mc_reg like, uint64_t spares);

static inline mc_reg mc_choose_spare(const mc_function *fn, mc_reg like, mc_regs busy)
{
    return mc_choose_among(fn, like, fn->scratch & ~(uint64_t)busy);
}

/* True if memory and fences let MOVER, which is FIRST or LAST, pass everything between the two.  */
bool mc_memory_lets_pass(mc_function *fn, insn_id mover, insn_id first, insn_id last);

/* True if registers let MOVER pass SPAN.  */
static inline bool mc_registers_let_pass(const mc_insn *mover, const mc_span *span)
{
    return !(mover->writes & (span->reads | span->writes)) && !(mover->reads & span->writes);
}
