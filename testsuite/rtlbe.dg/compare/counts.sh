#!/bin/bash
# rtlbe-compare's counts are exact, however a program is linked and however it runs and ends.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
need_counter

compare() { "$ROOT/scripts/rtlbe-compare" "$@"; }

# Prints "NAME EXECUTED COPIES STACK" for each function of B in the saved counts $1.
saved() {
    PYTHONPATH=$ROOT/scripts python3 -c '
import pathlib, sys, rtlbe.counts
for f in rtlbe.counts.read_counts(pathlib.Path(sys.argv[1]))[1].functions:
    print(f.name, f.counts.executed, f.counts.copies, f.counts.stack)' "$1"
}
counted() {
    compare --json counts.json "$@"
    saved counts.json
}
known() { stock_cc -nostdlib -static "$INPUTS/known.S" -DROUNDS=1000 -DSTATUS=0 "$@"; }

known -o lean
known -o lossy -DLOSS
cat >expected <<'END'
_start 9 0 0
work 5001 1000 2000
through_copies 16 1 6
x29_is_data 13 2 0
by_table 5 0 1
END
check_output 'the total' '^ +3,044 +5,044 +\+2,000 +1\.657 +instructions$' \
    compare --json known.json ./lean ./lossy
cp output table
check 'copies' grep -E '^ +1,003 +1,003 +\+0 +1\.000 +copies$' table
check 'stack accesses' grep -E '^ +7 +2,007 +\+2,000 .* stack accesses$' table
check 'each function' diff expected <(saved known.json)
check 'counts of version 1 still open' diff expected <(saved "$INPUTS/version-1.counts.json")
check 'the loser' grep -E '^ +3,001 +5,001 +\+2,000 +1\.666 +1,000 +1,000 +0 +2,000 +work$' table
check 'and what leaves it to GCC' grep -x '  -fplugin-arg-rtlbe-skip=work' table
check_output 'the other way round it gains' '^1 of 5 functions gain in B, and 0 lose' \
    compare ./lossy ./lean
check_output '--function' '^ +> +[0-9a-f]+ 1,000 s str x1, \[sp, #-16\]!$' \
    compare --function 'w*' ./lean ./lossy
check_output 'a gate passes what is no worse' 'are the same' compare --fail-on-worse ./lean ./lean
check_error 'and fails what is' "^error: B has 5,044 instructions against A's 3,044$" \
    compare --fail-on-worse ./lean ./lossy
check 'unless it is within the allowance' compare --fail-on-worse=66 ./lean ./lossy
check_error 'which is exact' 'more than 65% worse' compare --fail-on-worse=65 ./lean ./lossy
known -o fewer -DLOSS -DROUNDS=100 -w
check_output 'a loss in stack accesses is no gain' '^0 of 5 functions gain' compare ./lean ./fewer
cp output table
check 'and is listed' grep -Pzo 'by stack accesses:\n.*\n.* 0 +200 +work\n' table
known -o longer -DROUNDS=2000 -w
compare ./lean ./longer >table
check 'the same code doing more is no case for skip' test "$(grep -c skip= table)" = 0
known -o stripped -s
check_output 'no symbols' '^\[no symbol, in stripped\] 3044 1003 7$' counted ./lean ./stripped

echo '.globl _start; _start: ptrue p0.b, vl1; ld1b z0.b, p0/z, [sp]; mov x0, 0; mov x8, 93; svc 0' >sve.s
stock_cc -nostdlib -static -march=armv8-a+sve sve.s -o sve
check_output 'a predicated load from the stack' '^_start 5 0 1$' counted ./sve ./sve

after_call_of() {
    stock_cc "$INPUTS/returned.S" -DCALLEE="$1" "${@:2}" -o returned
    counted ./returned ./returned
}
check_output 'memset returns its argument' '^main 9 0 4$' after_call_of memset
check_output "and so does the program's own" '^main 9 0 4$' after_call_of memset -DOWN
check_output 'another function may return anything' '^main 9 0 3$' after_call_of memchr

for name in spin first second; do
    stock_cc -shared -DNAME=$name "$INPUTS/spin.S" -o lib$name.so
done
ways() { stock_cc -O1 -w -pthread "$INPUTS/ways.c" -DNAME=spin "$@"; }
ways "$INPUTS/spin.S" -static -DSTATIC -o static
ways "$INPUTS/spin.S" -no-pie -o fixed
ways "$INPUTS/spin.S" -fPIE -pie -o movable
ways -L. -lspin -Wl,-rpath,"$PWD" -o shared

# usage: spins NAME CALLS PROGRAM WAY
spins() { check_output "$1" "^spin $(($2 * 10000001)) 0 0$" counted "./$3" "./$3" -- "$4"; }
spins 'a static program' 1 static once
spins 'a dynamic one' 1 fixed once
spins 'a position-independent one' 1 movable once
spins 'a shared library' 1 shared once
spins 'threads' 13 shared threads
spins 'a fork' 3 static fork
spins 'a child that outlives its parent' 2 static orphan
spins 'closed descriptors' 1 static close
spins 'a crash' 1 static crash
cp output table
check 'which is named' grep 'Both end with signal 6' table
spins 'another program' 1 static exec
cp output table
check 'which is said not to count' grep 'other programs, which are not counted' table
counted ./movable ./movable -- dlopen >table
check 'libraries that come and go' \
    diff <(printf 'first 21 0 0\nsecond 41 0 0\n') <(grep -E '^(first|second) ' table)

# A's child waits for a byte from this pipe.
mkfifo wake
check_output 'a child that goes on too long is mentioned' '^A child of A outlived it by 10 s' \
    compare ./static ./lean -- daemon
cp output table
echo 1<>wake
check 'and a long run shows its progress' grep -E '^./static: 10,[0-9,]{7} instructions so far$' table

same_input() { compare --function spin ./static ./static -- input; }
from_endless_pipe() { same_input < <(yes A); }
from_file() { echo AB >letters && same_input <letters; }
check_output 'both read the same pipe' '^ +10,000,132 +10,000,132 .* spin$' from_endless_pipe
check_output 'both read the same file' '^ +10,000,132 +10,000,132 .* spin$' from_file

# Two files have a local function of one name.
echo 'static int step(int x) { return x + 1; } int one(int x) { return step(x); }' >one.cc
echo 'static int step(int x) { return x * x; } int one(int); int main() { return one(step(2)) - 5; }' >two.cc
stock_cxx -O1 -fno-inline -fno-ipa-pure-const one.cc two.cc -o optimised
stock_cxx -O0 one.cc two.cc -o plain
compare --top 99 ./optimised ./plain >table
for file in one two; do
    check "the local function of $file.cc" grep -E "^ +2 +6 .* 0 +[23] +step\\(int\\) \\($file.cc\\)$" table
done
check 'skip names it once, by its symbol' test "$(grep skip= table | grep -o _ZL4stepi)" = _ZL4stepi
