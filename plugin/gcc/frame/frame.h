/* The parts of the epilogue pass.  A register's place is its number.  The places above the
   registers stand for words of the frame.  */
#pragma once

#include "gcc/passes.h"

extern "C" {
#include "core/frame/plan.h"
}

static const place_set FRAME_WORDS = ~(place_set)0 << FIRST_PSEUDO_REGISTER;

/* The current function, and how to get back from the model to the RTL.  */
struct frame_view {
    frame_function fn;
    place_set *live;
    edge *edges;
};

/* read_blocks.cc  */
place_set frame_places_of(const_hard_reg_set registers);
frame_effect frame_register_effect(rtx_insn *insn);
bool frame_is_copy(const rtx_insn *insn);
frame_view frame_read_function(arena *pool);

/* layout.cc.  Gives the registers that the frame has a slot for, and describes the frame.  */
place_set frame_saved_registers(void);
frame_layout frame_read_layout(void);

/* True if the options ask that a profiler's samples find the function's own frame record.  */
bool frame_record_is_promised(void);

/* move_down.cc.  Makes VIEW out of date, and gives true, if it changes anything.  */
bool frame_sink_insns(frame_view *view, const pass_context *context);

/* sequence.cc.  The target's code, ready to be put into the function.  */
enum epilogue_kind { EPILOGUE_RETURNS, EPILOGUE_BEFORE_SIBCALL, EPILOGUE_GOES_ON };
void frame_emit_prologue(void);
void frame_emit_epilogue(epilogue_kind kind, rtx_insn *sibcall = nullptr);
void frame_emit_saves(const frame_plan *plan, place_set registers);
void frame_emit_restores(const frame_plan *plan, place_set registers);

/* Gives PLAN's units their slots, and keeps the separate ones out of prologues and epilogues.  */
void frame_adopt_units(const frame_layout *layout, const frame_plan *plan);

/* unwind.cc.  Called with each prologue and epilogue, whose unwind rules may need mending.  */
void frame_describe_saves(rtx_insn *prologue);
void frame_describe_restores(rtx_insn *epilogue);

/* rename.cc.  ABSENT is what BLOCK no longer has, and LIVE what is live into it.  A handover moves
   the LIVE values between their registers and their stand-ins.  */
void frame_adapt_block(basic_block block, const frame_plan *plan, bool framed, place_set absent,
                       place_set live);
void frame_emit_handover(const frame_plan *plan, place_set live, bool to_saved);

/* apply.cc  */
void frame_wrap_everything(void);
void frame_apply_plan(const frame_view *view, const frame_layout *layout, const frame_plan *plan,
                      arena *pool);

/* plan_dump.cc  */
void frame_dump_plan(FILE *out, const frame_view *view, const frame_layout *layout,
                     const frame_plan *plan);
