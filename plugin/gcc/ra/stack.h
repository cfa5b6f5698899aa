/* The frame: where the slots lie, and how a frame address becomes instructions.

   Offsets are known only after allocation, and one that an instruction cannot encode takes a
   register.  Nearly always one is spare there.  If not, the function is allocated again with one
   register fewer, so no other function pays for the chance.  */
#ifndef RTLBE_GCC_RA_STACK_H
#define RTLBE_GCC_RA_STACK_H

#include "gcc/ra/reading.h"

struct stack_layout {
    rtx base;                              /* The stack pointer or the hard frame pointer.  */
    poly_int64 locals_offset, args_offset; /* Of the two soft pointers from BASE.  */
    poly_int64 slots[RA_WIDTHS];           /* Of slot 0 from the soft frame pointer.  */
    poly_int64 bounce; /* Of 16 bytes through which vectors are copied without Advanced SIMD.  */
    ra_mask reserved;  /* General registers that were kept from the allocator.  */
};

/* Adds RESULT's slots and saved registers to the frame, and lays it out.  */
void lay_out_stack(stack_layout *stack, const reading *r, const ra_allocation *result);

/* True if every far access has a register to spare.  Changes nothing.  */
bool can_reach_frame(const stack_layout *stack, const reading *r, const ra_allocation *result);

/* The offset from the base of ADDRESS, which is a frame address.  */
poly_int64 offset_from_base(const stack_layout *stack, rtx address);

/* Emits what sets REG to OFFSET from the base.  */
void emit_base_plus(const stack_layout *stack, rtx reg, poly_int64 offset);

poly_int64 slot_offset(const stack_layout *stack, unsigned width, slot_id slot);

/* The memory at OFFSET from the soft frame pointer, whose address may be out of range.  */
rtx stack_memory(const stack_layout *stack, machine_mode mode, poly_int64 offset);

/* The same for an instruction to access.  Emits what sets up one of SPARE if that is needed.  */
rtx reach_stack_memory(const stack_layout *stack, machine_mode mode, poly_int64 offset,
                       ra_mask spare);

/* Gives the COUNT sites of one instruction their final addresses.  */
void rewrite_frame_sites(const stack_layout *stack, const reading *r, const ra_allocation *result,
                         const frame_site *sites, unsigned count);

#endif
