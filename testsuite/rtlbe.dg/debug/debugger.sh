#!/usr/bin/env bash
# GDB sees the right variables, backtraces and returned values in code of ours.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
# shellcheck source-path=SCRIPTDIR source=inputs/debugger.sh
source "$INPUTS/debugger.sh"

# usage: shows WHAT PATTERN    the session, as one line, matches PATTERN
shows() {
    check_output "$1 at $level, $allocator" "$2" paste -s -d ' ' session
}

for way in '-O0 fast' '-O0 best' '-O2 fast' '-O2 best'; do
    read -r level allocator <<<"$way"
    rtlbe_cc "alloc=$allocator" "$level" -g -static "$INPUTS/variables.c" -o program
    debug ./program "$INPUTS/variables.gdb" >session 2>&1 || true

    shows "inner frames" '#0 +stop_here \(token=41\).*#1 +crowded .*#2 +sized \(count=4\)'
    shows "outer frames" '#3 +descend \(depth=0\).*#4 .*depth=1.*#5 .*depth=2.*#6 +main '
    shows "parameters" 'crowded \(a=1, b=2, c=3, d=4, e=5, f=6, g=7, h=8, stacked=9\)'
    shows "integers" 'integers 10 11 12 13 14 -15 21 '
    shows "floating-point values" 'reals 16.5 17.5 '
    shows "values in two registers" '= 0x10000000000000002 .* = \{first = 19, second = 20\}'
    shows "an array of variable length" '= \{0, 1, 4, 9\}'
    shows "variables just after a call" 'again 1 8 9 10 14 -15 21 '
    shows "finish" 'returned is .. = 42 .*returned is .. = 2.5 .*returned is .. = 14 .*exited normally'
done
