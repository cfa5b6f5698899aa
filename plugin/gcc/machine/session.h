/* The machine model of the current function, with the RTL behind it.

   describe.cc    reads one instruction
   session.cc     reads the function, and answers the passes' questions
   patterns.cc    builds the patterns that edits ask for
   applier.cc     makes the changes; nothing else edits instructions
   binds.cc       keeps debug binds right  */
#pragma once

#include "gcc/passes.h"

extern "C" {
#include "core/machine/mcode.h"
}

struct machine_session {
    mc_function fn; /* First, so that the host's functions find the rest.  */
    const pass_context *context;
    VEC(rtx_insn *) rtl;       /* By instruction.  */
    id_vec slots;              /* By instruction: the applier's place for it during one change.  */
    struct debug_binds *binds; /* Null without debug binds.  */
    bool is_optional;          /* Its changes count for `changes=N'.  */
    bool changed;

    void *pipeline; /* The state of the target's automaton, or null.  */
    int free_slots; /* For instructions in this cycle.  */
};

static inline machine_session *session_of(mc_function *fn)
{
    return reinterpret_cast<machine_session *>(fn);
}

/* Reads the function and finds liveness.  */
void machine_open(machine_session *s, const pass_context *context);

/* Reads only the CHOSEN blocks, for a pass that does no more than rename what instructions
   read.  */
void machine_open_blocks(machine_session *s, const pass_context *context, const bool *chosen);

void machine_close(machine_session *s);

/* Adds INSN to the model, before NEXT or at the end of BLOCK.  */
insn_id machine_add(machine_session *s, rtx_insn *insn, block_id block, insn_id next);

/* describe.cc.  */

mc_regs model_set(const_hard_reg_set set);
unsigned model_bits(machine_mode mode);

/* Fills in all of the instruction ID but its place and its liveness.  */
void machine_describe(machine_session *s, insn_id id);

/* patterns.cc.  Each gives a new pattern and leaves the old one as it is, or gives null.  */

/* Indexed by data register.  */
struct renaming {
    mc_reg reads[MC_DATA_REGS], writes[MC_DATA_REGS];
};

rtx rename_in_pattern(rtx pattern, const renaming &names);
rtx extend_in_pattern(rtx pattern, const mc_insn *extension);
rtx readdress_pattern(rtx pattern, const mc_insn *insn, const mc_edit *edit);
rtx absorb_in_load(rtx load, rtx consumer, const mc_insn *described);
rtx copy_for_load(rtx load, const mc_insn *described, mc_reg source);
rtx addition_pattern(mc_reg dest, mc_reg source, int64_t amount);
rtx join_patterns(rtx a, rtx b);

/* applier.cc.  */

bool machine_apply(mc_function *fn, const mc_change *change);

/* binds.cc.  None of these may be called without S->binds.  */

void binds_open(machine_session *s);
void binds_close(machine_session *s);

/* The applier calls each of these once the instructions are as the edit asks, but binds_deleting
   before the instruction goes.  */
void binds_rewritten(machine_session *s, insn_id id, mc_regs old_writes, const renaming *names);
void binds_deleting(machine_session *s, insn_id id, mc_reg holder);
void binds_edited(machine_session *s, const mc_change *change, const mc_edit *edit);

/* The greatest of the slots of the instructions whose results the debug instruction INSN names, or
   NO_ID if none has a slot.  */
uint32_t binds_latest_slot(const machine_session *s, const rtx_insn *insn);
