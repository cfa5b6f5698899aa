#!/usr/bin/env bash
# At -Os, none of these kinds of function is longer than with stock GCC.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

count_insns() {
    grep -c $'^\t[a-z]' "$1"
}

is_no_longer() {
    "$TARGET_CC" -Os -S "$1" -o stock.s
    rtlbe_cc '' -Os -S "$1" -o ours.s
    echo "$(count_insns ours.s) instructions, and $(count_insns stock.s) with stock GCC"
    (($(count_insns ours.s) <= $(count_insns stock.s)))
}

for input in "$INPUTS"/size_*.c; do
    check "$(basename "$input") is no longer" is_no_longer "$input"
done
