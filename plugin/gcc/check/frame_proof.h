/* Reads the function for the proof of the epilogue pass, before that pass and after it.  */
#pragma once

extern "C" {
#include "core/check/framing.h"
}

struct framing_reader {
    arena *pool;
    VEC(framing_step) steps;
    VEC(framing_place) places, results;
    VEC(rtx_insn *) insns; /* By step.  */
};

framing_regs framing_regs_of(const_hard_reg_set set);
framing_places framing_destroyed_by(const function_abi &callee);

/* framing_body.cc and framing_frame.cc.  Each gives the step for INSN, and appends its places.  */
framing_step framing_read_body(framing_reader *r, rtx_insn *insn);
framing_step framing_read_frame(framing_reader *r, rtx_insn *insn);

/* Appends the places of REG to LIST, and gives its registers.  */
framing_regs framing_add_places(arena *pool, decltype(framing_reader::places) *list, const_rtx reg);

void framing_add_action(arena *pool, framing_step *step, framing_action::framing_verb verb,
                        unsigned reg, rtx expression, poly_int64 size);

static inline framing_number framing_number_of(poly_int64 value)
{
    return {value.coeffs[0], value.coeffs[1]};
}
