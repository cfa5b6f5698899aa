#!/usr/bin/env bash
# Debug information puts a variable where it really is.  GCC allocates no function of this file,
# so nothing of its own fills in the tables of frame offsets that its DWARF writer reads.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# The first place that is given for the variable $1.
described_place() {
    echo "$1 $(llvm-dwarfdump --name "$1" program | grep -m 1 -o 'DW_OP_[^)]*')"
}

places_agree() {
    rtlbe_cc '' -g "$@" "$INPUTS/local.c" -o program
    run_target ./program >real
    diff real <(described_place local && described_place parameter)
}

for level in -O0 -O2; do
    check "$level" places_agree "$level" -DSIZE=40
    check "$level with no frame pointer" places_agree "$level" -DSIZE=40 -fomit-frame-pointer
    check "$level with a large frame" places_agree "$level" -DSIZE=100000 -fomit-frame-pointer
    check "$level with a moving stack pointer" places_agree "$level" -DSIZE=b
done
