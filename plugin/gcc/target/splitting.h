/* Instructions that the target accepts and then splits wrongly.  Stock GCC seldom meets them,
   because its redundancy passes fold them first.  */
#pragma once

/* Puts a right instruction in the place of each.  The registers must have been allocated.  */
void replace_missplit_insns(void);
