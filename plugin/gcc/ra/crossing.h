#pragma once

/* Turns each jump through a register that has only one possible target into a plain jump.  */
void make_crossing_jumps_direct(void);
