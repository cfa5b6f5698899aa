#!/usr/bin/env bash
# The proof of cse notices each kind of fault.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# These leave the repeated computations for the faults to misuse.
FLAGS=(-O1 -fno-tree-fre -fno-tree-dominator-opts -fno-tree-sink -frounding-math)

# usage: rejects FAULT:FUNCTION MESSAGE
rejects() {
    check_error "$1" "cse fails verification.*$2" \
        with_fault "$1" rtlbe_cc '' "${FLAGS[@]}" -S "$INPUTS/victims.c"
}

check 'no fault, no complaint' with_fault none rtlbe_cc '' "${FLAGS[@]}" -S "$INPUTS/victims.c"
rejects cse-reused-load:calls_between 'computes another value'
rejects cse-reused-load:stores_on_one_path 'computes another value'
rejects cse-reused-load:reads_volatile 'has other effects'
rejects cse-reused-product:on_two_paths 'computes another value'
rejects cse-reused-product:in_a_loop 'computes another value'
rejects cse-reused-product:rounds 'computes another value'
rejects cse-address:stores_between 'stores at another address'
rejects cse-load:stores_between 'makes no such load'
rejects cse-branch:divides 'computes another value'
rejects cse-target:on_two_paths 'has other effects'
rejects cse-lost-product:on_two_paths 'is gone that something may read'
rejects cse-lost-store:stores_between 'an instruction with effects is gone'
rejects cse-moved:stores_on_one_path 'has moved'
rejects cse-early-division:divides 'may trap'
rejects cse-early-load:guards 'a new load may trap'
rejects cse-reused-load:stores_in_a_loop 'computes another value'
rejects cse-old-pseudo:on_two_paths 'changes more than a new pseudo'
rejects cse-note:on_two_paths 'a new note may be false'
rejects cse-frame:lends 'the locals are gone'
