#!/usr/bin/env bash
# The allocator's costs come from the target's tuning tables, and from the aim of the compile.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

costs() { rtlbe_cc problems "$@" -S "$INPUTS/total.c" && grep -m 1 '^costs' total.rtlbe.ra; }

check_output 'a load costs two copies' 'move 1 .* load 2 2 2 store 2 2 2 ' costs -O2 -mtune=generic
check_output 'and more on a core with slow loads' ' load 2\.4[0-9]* ' costs -O2 -mtune=xgene1
check_output 'for size it costs little more than one' ' load 1\.125 ' costs -Os -mtune=generic
