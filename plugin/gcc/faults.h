/* Faults that the test suite seeds, to see a verifier or shadow mode catch them.  The environment
   variable RTLBE_SEED_FAULT holds NAME, or NAME:SYMBOL for one function alone.  It is no part of
   the interface.  Each pass knows the names of its own faults.  */
#ifndef RTLBE_FAULTS_H
#define RTLBE_FAULTS_H

#include "gcc/options.h"

/* The name of the fault to seed in the current function, or null.  */
const char *fault_requested(void);

/* True if FAULT is "PASS-KIND".  */
bool fault_is(const char *fault, pass_id pass, const char *kind);

/* Seeds FAULT if it is one that any PASS can have: "PASS-crash", "PASS-kill", "PASS-error", or
   "PASS-trap", which makes the function stop the program.  */
void fault_seed_common(const char *fault, pass_id pass);

#endif
