/* An allocation in words, for dumps.  */
#pragma once

#include "core/ra/model/places.h"

void ra_print_reg(FILE *out, unsigned reg);

/* Such as "{x0-x7, x19}".  */
void ra_print_mask(FILE *out, unsigned bank, ra_mask regs);

void ra_print_value(FILE *out, value_id value);
void ra_print_reason(FILE *out, const ra_reason *reason);

/* Prints the code with its edits and their reasons, where each value lives, and the score.  DONE
   has its places.  */
void ra_print(FILE *out, const ra_allocation *done, arena *pool);
