/* Lays out the frame that the core asks for, and turns frame addresses into instructions.  */
#pragma once

#include "gcc/ra/reading.h"

extern "C" {
#include "core/frame/settle.h"
}

struct stack_layout {
    settlement settled;
    rtx base;                 /* The stack pointer or the hard frame pointer.  */
    poly_int64 locals_offset; /* Of the soft frame pointer from BASE.  */
};

/* Leaves the frame as it was unless all goes well.  */
stack_layout settle_stack(const reading *r, const ra_request *request);

/* The offset from the base of ADDRESS, which is a frame address.  */
poly_int64 offset_from_base(const stack_layout *stack, rtx address);

/* The same as a sum, which may be out of every instruction's range.  */
rtx frame_address_now(const stack_layout *stack, rtx address);

/* Emits what sets REG to OFFSET from the base.  */
void emit_base_plus(const stack_layout *stack, rtx reg, poly_int64 offset);

poly_int64 slot_offset(const stack_layout *stack, unsigned width, slot_id slot);

/* The memory at OFFSET from the soft frame pointer, whose address may be out of range.  */
rtx stack_memory(const stack_layout *stack, machine_mode mode, poly_int64 offset);

/* The same for an instruction to access.  Emits what sets up one of SPARE if that is needed.  */
rtx reach_stack_memory(const stack_layout *stack, machine_mode mode, poly_int64 offset,
                       ra_mask spare);

/* Gives the sites FIRST up to END, of one instruction, their final addresses.  */
void rewrite_frame_sites(const stack_layout *stack, const reading *r, uint32_t first, uint32_t end);
