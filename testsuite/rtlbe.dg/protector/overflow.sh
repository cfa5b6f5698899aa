#!/usr/bin/env bash
# The protector catches an overflow of a dynamic array that reaches the return address.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

source=$INPUTS/overflow.c
ulimit -c 0

stops_every_overflow() {
    rtlbe_cc "$1" -fstack-protector "${@:2}" "$source" -o overflow
    for shape in 0 1 2 3 4 5; do
        echo "shape $shape"
        run_target ./overflow $shape intact
        if run_target ./overflow $shape 2>message; then
            return 1
        fi
        grep 'stack smashing detected' message
    done
}

for flags in -O0 -O1 -O2 '-O3 -g' -Os '-O0 -fstack-clash-protection' \
    '-O2 -fstack-clash-protection' '-O2 -fPIC -fomit-frame-pointer -mbranch-protection=standard' \
    '-O2 -ffixed-z20 -ffixed-z21 -ffixed-p9'; do
    read -ra words <<<"$flags"
    check "every overflow is stopped under $flags" stops_every_overflow '' "${words[@]}"
done
for pass in ira epilogue; do
    check "and with $pass=off" stops_every_overflow $pass=off -O2
done

# The kernel's kind of guard.  A program may not read sp_el0, so the thread pointer stands in.
guard=(-mstack-protector-guard{=sysreg,-reg=tpidr_el0,-offset=0})
check 'and with a guard in a system register' stops_every_overflow '' -O2 "${guard[@]}"

canaries() {
    rtlbe_cc '' -O2 -fstack-protector -dp "$@" -S "$source" -o marked.s
    grep -oE 'stack_protect_(set|test)' marked.s | sort | uniq -c
}
has_as_many_canaries() {
    canaries >global
    canaries -mstack-protector-guard{=sysreg,-reg=sp_el0,-offset=1024} | diff global -
}
check 'which has as many canaries as a global guard' has_as_many_canaries

is_stock() {
    rtlbe_cc "$1" -O2 -fstack-protector -S "$source" -o ours.s
    cmp ours.s stock.s
}
stock_cc -O2 -fstack-protector -S "$source" -o stock.s
for words in all=off all=shadow 'all=off final=replace' limit=0; do
    check "$words leaves GCC's code as it is" is_stock "$words"
done
