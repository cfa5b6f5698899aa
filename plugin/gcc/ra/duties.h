/* What GCC's allocator does besides allocating, and later passes count on.  In order.  */
#pragma once

/* Decides on the frame pointer and on the registers that must be saved in any case.  */
void prepare_function(void);

/* Gives the errors and warnings that depend on the frame's layout.  */
void diagnose_frame(void);

/* Cleans up the CFG, and brings dataflow up to date.  */
void hand_back(void);
