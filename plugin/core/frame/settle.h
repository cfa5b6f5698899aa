/* Allocates a function, and lays out a frame that the allocation can reach.

   Nearly always a register is spare at a far access.  If an instruction finds none, the anchors
   become values of the problem, which take a register only there.  An edit has no place in the
   problem, so for one of those it is solved again with a register kept back.  */
#pragma once

#include "core/frame/reach.h"
#include "core/ra/allocate.h"

/* The slots of each width, and 16 bytes through which vectors are copied if no move can do it.  */
enum { STACK_BOUNCE = RA_WIDTHS, STACK_AREAS };

typedef struct stack_area {
    unsigned kind, alignment;
    stack_offset size;
} stack_area;

typedef struct stack_frame {
    stack_offset locals, arguments;  /* Of the two soft pointers from the base.  */
    stack_offset areas[STACK_AREAS]; /* By kind, from the soft frame pointer.  */
} stack_frame;

typedef struct stack_target {
    /* Lays out the frame afresh, with AREAS in order towards the base, and room to save USED.  */
    stack_frame (*lay_out)(const struct stack_target *target, const stack_area *areas,
                           const ra_mask *used);
    stack_reach_test *reaches;
    stack_offset slot_size[RA_WIDTHS];
    unsigned slot_mode[RA_BANKS][RA_WIDTHS];
    bool bounces;            /* No move copies a whole vector register.  */
    const stack_site *sites; /* In the order of the code.  */
    uint32_t n_sites;
    stack_offset floor; /* For LAY_OUT's own use.  */
} stack_target;

typedef struct settlement {
    ra_allocation allocation; /* Of the problem as it was last changed.  */
    unsigned repeats;         /* How often it was changed.  */
    /* No register is left to keep back, or else STRANDED is an instruction that has no spare one.
       The routes then number the anchors of each far instruction, for the allocator to place.  */
    bool out_of_reach;
    insn_id stranded; /* Or NO_ID.  */

    /* The rest is valid only if all went well, or if an instruction is stranded.  */
    stack_frame frame;
    ra_mask reserved;          /* General registers that were kept from the allocator.  */
    const stack_route *routes; /* By site.  Null if all are near.  */
} settlement;

settlement stack_settle(const ra_problem *given, const ra_request *request,
                        const stack_target *target, arena *pool);
