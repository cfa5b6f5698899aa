/* What the files of the `vartrack' pass have in common.

   implied_binds.cc      adds the binds that GCC does not make
   conditional_binds.cc  keeps those in the arms of branches from going wrong
   variables.cc          numbers the scopes and the variables
   read_values.cc        spells an expression as tokens
   read_steps.cc         spells the function as steps, with the files that step_reader.h lists
   write_notes.cc        turns the core's locations into notes for GCC's DWARF writer  */
#pragma once

#include "gcc/passes.h"

extern "C" {
#include "core/debug/ranges.h"
}

struct tracked_variable {
    tree decl;
    vt_place whole; /* For a piece of another variable: that one's place.  Otherwise NO_ID.  */
    uint32_t n_binds;
};

/* What the caller tells a debugger of one call.  */
struct call_argument {
    rtx_insn *call;
    rtx subject; /* A register, memory at one, an absent parameter, or pc for the callee.  */
    machine_mode mode;
};

struct tracking {
    vt_function fn;
    VEC(tracked_variable) variables;
    VEC(rtx_insn *) step_insns; /* Null for a step that no instruction takes.  */
    VEC(call_argument) arguments;
    hash_map<tree, uint32_t> numbers;    /* A scope's, or a declaration's place.  */
    hash_map<const void *, rtx> symbols; /* By name: the first of the copies that GCC has of it.  */
};

inline tracked_variable *variable_at(const tracking *t, vt_place place)
{
    return &t->variables.at[place - VT_FIRST_VARIABLE];
}

/* implied_binds.cc.  Without -fvar-tracking-assignments there are no binds.  This makes them from
   the variables that registers are named after.  */
void bind_named_registers(void);

/* conditional_binds.cc.  */
void reset_conditional_binds(void);

/* variables.cc.  */

/* False for a variable that no debugger shows, or that has one place for all time.  */
bool is_worth_tracking(tree decl);

/* The variable that DECL is a piece of, or null.  */
tree whole_variable(tree decl);

/* True if X is memory at a constant distance from the soft frame pointer or the argument pointer.
   OFFSET gets that from the stack pointer on entry.  */
bool is_in_frame(const_rtx x, poly_int64 *offset);
poly_int64 soft_pointer_offset(unsigned regno);

void number_scopes(tracking *t);
vt_scope_id scope_at(tracking *t, location_t location);

/* NO_ID if DECL is not worth tracking.  */
vt_place place_of(tracking *t, tree decl);

/* Has DECL followed throughout the function, since something outside its scope may point to it.  */
void widen_scope(tracking *t, tree decl);

/* Gives each variable its final scope, once the steps are read.  */
void settle_scopes(tracking *t);

/* read_values.cc.  */

/* How an operation's label says what to build.  */
struct operation_shape {
    uint64_t code : 16, mode : 12, first : 12, second : 12, third : 12;
};

/* 0 if no value of MODE is followed as one.  */
unsigned tracked_bits(machine_mode mode);

/* The mode of each register of REG.  */
machine_mode piece_mode(const_rtx reg);

inline void add_token(tracking *t, vt_action action, unsigned bits = 0, uint32_t detail = 0,
                      unsigned kind = 0, uint64_t label = 0)
{
    VEC_PUSH(t->fn.pool, t->fn.tokens,
             {label, detail, uint16_t(bits), uint8_t(action), uint8_t(kind)});
}

/* Each of these pushes exactly one value, which may be an untracked one.  */
void push_value(tracking *t, rtx x, machine_mode mode);
void push_address(tracking *t, rtx mem, poly_int64 offset = 0);
void push_load(tracking *t, rtx mem, machine_mode mode, poly_int64 offset, bool is_private);
void push_frame_address(tracking *t, poly_int64 offset);
void push_entry_value(tracking *t, const_rtx x);

/* read_steps.cc.  */
void read_steps(tracking *t);

/* write_notes.cc.  */
void write_notes(tracking *t, const vt_history *history, const vt_ranges *ranges);
