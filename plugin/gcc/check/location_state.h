/* What the files of the proof of locations have in common.  */
#pragma once

#include "gcc/check/location_proof.h"

extern "C" {
#include "core/check/truths.h"
}

/* What is known at one point of a block, for one length of SVE's vectors.  */
struct location_state {
    truths all;
    unsigned vector_steps; /* Quadwords in a vector, less one.  */
    truth registers[VT_REGS], on_entry[VT_REGS];
    truth compared[2]; /* The integers that the flags tell of.  */
    hash_map<tree, uint32_t> indices;
    truth *variables;
    uint32_t *assigned_in; /* By variable: its truth holds if this is ERA.  */
    uint32_t era;
    /* Offsets in the frame: those that the hints take for private, those of them that the proof has
       relied on, and those that RTL shows to be.  */
    hash_set<int_hash<int64_t, INT64_MIN, INT64_MIN + 1>> claimed, relied_on, witnessed;

    uint64_t number(poly_int64 value) const
    {
        return uint64_t(value.coeffs[0]) + uint64_t(value.coeffs[1]) * vector_steps;
    }
    truth variable(uint32_t index) const
    {
        return assigned_in[index] == era ? variables[index] : truth{};
    }
    void assign(uint32_t index, truth value)
    {
        variables[index] = value;
        assigned_in[index] = era;
    }
};

/* location_meaning.cc.  */

/* 0 for a mode whose values the proof does not follow.  */
unsigned truth_bits(machine_mode mode);

/* The value of X, which has MODE if it has none of its own.  */
truth meaning_of(location_state *s, const_rtx x, machine_mode mode);
truth address_of(location_state *s, const_rtx mem);

/* The operation CODE in MODE, whose first operand has the mode FIRST.  */
truth meaning_of_operation(location_state *s, rtx_code code, machine_mode mode, machine_mode first,
                           const truth *operands, unsigned count);

/* BITS from the byte OFFSET of MEM, and from the bit START of a value in pieces.  */
truth load_part(location_state *s, const_rtx mem, unsigned offset, unsigned bits);
truth part_of(location_state *s, truth whole, unsigned start, unsigned bits);

/* The offset by which SIZE bytes at ADDRESS in the frame are known.  */
int64_t slot_key(truth address, unsigned size);

/* Notes that those bytes are private, if they are in the frame.  */
void witness(location_state *s, truth address, unsigned size);

/* location_effects.cc.  */

/* Gives the parameters what they have on entry.  */
void enter_function(location_state *s);

/* Does what happens on the way along IN, and what INSN does.  A call has only clobbers.  */
void follow_edge(location_state *s, edge in);
void run_insn(location_state *s, rtx_insn *insn);
