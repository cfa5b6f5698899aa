/* The small jobs that stand in for GCC's passes.  */
#pragma once

/* dataflow.cc: marks the hard registers that the code names as ever live, which is all that GCC's
   scan would be needed for.  False if it is needed for more.  */
bool mark_named_registers(void);

/* True if GCC's scan finds what mark_named_registers has.  It leaves no dataflow behind.  */
bool scan_agrees(void);

/* Sets up GCC's dataflow if the function has gone without it so far.  */
void require_dataflow(void);

/* lengths.cc: gives every branch its short form, if all of them surely reach.  */
bool shorten_all_branches(void);
