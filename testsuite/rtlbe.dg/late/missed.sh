#!/usr/bin/env bash
# The kernels in bench/missed are right, and take no more instructions than their targets.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
need_counter

BUILD=$PWD/build "$ROOT/scripts/bench" missed --plugin verify >table
for kernel in "$ROOT"/bench/missed/*.c; do
    name=$(basename "$kernel" .c)
    if gcc_is 12; then
        check "$name is on target" grep -qE "^$name .* yes" table
    else
        check "$name is right" grep -qE "^$name " table
    fi
done
