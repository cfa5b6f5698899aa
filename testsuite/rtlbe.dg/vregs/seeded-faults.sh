#!/bin/bash
# The verifier of the vregs pass notices each kind of fault.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

seeded() { RTLBE_SEED_FAULT=vregs-$1 rtlbe_cc 'all=off vregs=replace' -O2 -S "$INPUTS/small.c"; }

check 'no fault, no complaint' seeded none
check_error 'in an instruction' 'vregs fails verification.*left in an instr' seeded left-in-insn
check_error 'in a note' 'vregs fails verification.*left in a note' seeded left-in-note
check_error 'in a declaration' 'vregs fails verification.*home of x' seeded left-in-home
check_error 'an invalid instruction' 'vregs fails verification.*not recognised' seeded unrecognised
