/* Finds other registers for the temporaries of a straight line of code.  A prologue works in x10 to
   x13, where one convention has arguments and the other has its caller's values.

       mov x12, 70000            mov x16, 70000
       sub sp, sp, x12     =>    sub sp, sp, x16
       str x12, [sp]             str x12, [sp]      A save: the reader lists no temporary here.
       mov x13, 5000             mov x16, 5000
       sub sp, sp, x13           sub sp, sp, x16  */
#pragma once

#include <stddef.h>

#include "core/abi/conventions.h"

enum { SCRATCH_REGISTERS = 32 };

typedef struct {
    abi_registers reads, writes;        /* The temporaries that this instruction uses.  */
    abi_registers live_after;           /* Filled in.  */
    uint8_t renamed[SCRATCH_REGISTERS]; /* Filled in, for each of those that it uses.  */
} scratch_step;

/* Gives each temporary of the COUNT STEPS one of the SPARE registers, the lowest that is free.
   False if they are too few.  Every temporary must be written before it is read.  */
bool scratch_rename(scratch_step *steps, size_t count, abi_registers spare);
