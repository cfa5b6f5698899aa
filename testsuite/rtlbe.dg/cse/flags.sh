#!/usr/bin/env bash
# GCC's flags turn the matching work off, and GCC's later passes find what its own would have left.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

KERNELS=$ROOT/bench/missed
changes() { rtlbe_cc stats "$@" -S 2>&1 | sed -n '/^cse/,/^dispatch/p' | grep -E '^ +[0-9]+  '; }
lacks() { ! changes "${@:2}" | grep -E "$1"; }

check_output '-O2 makes bases' 'base made' changes -O2 "$KERNELS/member_bases.c"
check '-fno-gcse makes none' lacks 'base made' -O2 -fno-gcse "$KERNELS/member_bases.c"
check 'nor does -O1' lacks 'base made' -O1 "$KERNELS/member_bases.c"
check 'nor does -Os' lacks 'base made' -Os "$KERNELS/member_bases.c"
check_output '-O1 works within a block' 'near one' changes -O1 "$KERNELS/near_constants.c"
OFFSETS=$ROOT/testsuite/rtlbe.dg/cse/offsets.c
check_output '-O2 reads a base in place of a sum' 'base and offset' changes -O2 "$OFFSETS"
check '-O1 does not' lacks 'base and offset|base plus offset' -O1 "$OFFSETS"
check '-O0 changes nothing' lacks . -O0 "$KERNELS/near_constants.c"

rtlbe_cc dump=cse -O2 -S "$KERNELS/member_bases.c"
check 'the dump has each change' grep -qx 'base made before a loop' ./*.rtlbe_cse

# Variable tracking crashes unless some pass has analysed aliases, and at -Og only cse1 did.
echo 'void g(long *); void f(long a) { long b[2] = {a, a}; g(b); }' >tracked.c
check 'aliases are analysed at -Og' rtlbe_cc ira=off -Og -g -S tracked.c
check 'and after allocation' rtlbe_cc '' -Og -g -S tracked.c

rtlbe_cc '' -O2 -g -c "$KERNELS/dead_frame.c"
llvm-dwarfdump --name=kernel --show-children dead_frame.o >kernel.txt
check 'the kernel has debug information' grep -q '"z"' kernel.txt
check 'no variable lies in a frame that is gone' test "$(grep -c DW_OP_fbreg kernel.txt)" = 0
