/* What the files that spell steps have in common.  */
#pragma once

#include "gcc/vartrack/vartrack.h"

struct step_reader {
    tracking *t;
    VEC(vt_token) writes; /* Of the step that is being read.  Each pops what was pushed for it.  */
    location_t location;  /* The last that an instruction had, and its scope.  */
    vt_scope_id scope;
    /* The next instruction that makes a number of the flags, or null, and two temporaries for what
       they compare.  */
    const rtx_insn *flags_reader;
    rtx compared[2];
};

/* read_steps.cc.  */

/* A debugger can stop before the step unless SCOPE is NO_ID.  */
void end_step(step_reader *r, rtx_insn *insn, vt_scope_id scope);

/* What these add happens when the step ends, last first.  */
void add_write(step_reader *r, vt_action action, uint32_t detail = 0, bool kind = false,
               const_rtx access = nullptr);
void add_clobber(step_reader *r, uint64_t registers, unsigned kept_bits = 0);
void add_abi_clobbers(step_reader *r, const function_abi &abi);
void write_variable(step_reader *r, vt_place place);

uint64_t as_mask(const_hard_reg_set set);

/* Pushes "whatever lies at MEM".  */
void push_object(tracking *t, rtx mem);

/* read_effects.cc.  */

void read_instruction(step_reader *r, rtx_insn *insn);

/* X, or if that tests the flags, the comparison that set them.  */
rtx without_flags(const step_reader *r, rtx x);

/* read_calls.cc.  */
void read_call(step_reader *r, rtx_insn *call);

/* read_parameters.cc.  */
void read_entry(step_reader *r);
