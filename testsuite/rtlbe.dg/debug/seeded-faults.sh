#!/usr/bin/env bash
# The proof of vartrack notices each kind of fault.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# usage: rejects FAULT:FUNCTION MESSAGE
rejects() {
    check_error "$1" "vartrack fails verification.*$2" \
        with_fault "$1" rtlbe_cc '' -O2 -g -S "$INPUTS/tracked.c"
}

check 'no fault, no complaint' with_fault none rtlbe_cc '' -O2 -g -S "$INPUTS/tracked.c"
rejects vartrack-register:across_call 'wrong value for kept'
rejects vartrack-late:dies 'wrong value for brief'
rejects vartrack-unended:dies 'wrong value for brief'
rejects vartrack-slot:spilled 'wrong value for value'
rejects vartrack-expression:never_computed 'wrong value for mixed'
rejects vartrack-pieces:in_pieces 'wrong value for wide'
rejects vartrack-argument:across_call 'wrong value for an argument'
rejects vartrack-loop:loops 'the paths to a block disagree'
