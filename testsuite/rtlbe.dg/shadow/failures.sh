#!/bin/bash
# Whatever goes wrong in the shadow run, the real output is whole and the user is told.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

MIX=$INPUTS/mix.c
stock_cc -O2 -c "$MIX" -o stock.o

# usage: seeded FAULT 'PLUGIN ARGUMENTS' FLAGS...   without strict or verify
seeded() {
    local words
    read -ra words <<<"$2"
    rm -f mix.o
    with_fault "$1:crowded" bare_cc "${words[@]/#/-fplugin-arg-rtlbe-}" -O2 -c "$MIX" "${@:3}"
}

for pass in vregs dom ira epilogue final; do
    touch mix.rtlbe.s
    check_output "a crash in $pass" "mix.c:.*warning: .*failed in $pass for .crowded.*Segmentation" \
        seeded "$pass-crash" all=shadow
    check "a crash in $pass leaves the real output" cmp mix.o stock.o
    check "a crash in $pass leaves no side file" test ! -e mix.rtlbe.s
done
check_output 'an error' 'warning: .*failed in ira for .crowded.*seeded error' seeded ira-error all=shadow
check_output 'a kill' 'warning: .*failed in ira for .crowded.*Killed' seeded ira-kill all=shadow
touch mix.rtlbe.s
check_error 'a killed compiler' 'Killed' seeded ira-kill final=shadow
check 'a killed compiler leaves no older side file' test ! -e mix.rtlbe.s
check_output '-Werror costs no output' 'warning: ' seeded ira-crash all=shadow -Werror
check_error 'a crash under strict' 'error: .*failed in ira for .crowded' seeded ira-crash 'all=shadow strict'

check_output 'a difference in final' \
    'warning: .*mismatch in final for .crowded.: line [0-9]+ of its text is ".*" where GCC writes "' \
    seeded final-trap 'all=off final=shadow'
check 'a mismatch leaves the real output' cmp mix.o stock.o
check 'a mismatch leaves the side file to look at' grep -q 'brk 1' mix.rtlbe.s
check_error 'a difference under strict' 'error: .*mismatch in final' seeded final-trap 'all=off final=shadow strict'
check_output 'a difference in dom' 'warning: .*mismatch in dom for .crowded' seeded dom-wrong-idom dom=shadow
check_output 'a result that fails verification' 'warning: .*mismatch in vregs for .crowded.: a virtual register' \
    seeded vregs-left-in-note vregs=shadow

echo 'void f(int x) { __asm__("" : : "i"(x)); }' >impossible.c
check_error "the user's error" 'impossible constraint' rtlbe_cc all=shadow -w -c impossible.c
cp output complaints
check_output "the user's error comes once and alone" '^1$' grep -cE 'error|warning' complaints

rm -f mix.rtlbe.s
check_error 'no such directory' 'error: .*cannot write .absent/mix.rtlbe.s.: No such file' \
    rtlbe_cc all=shadow -dumpdir absent/ -c "$MIX"
ln -s /dev/full mix.rtlbe.s
check_error 'a full disk' 'error: .*cannot write .mix.rtlbe.s.: No space left' rtlbe_cc all=shadow -c "$MIX"
check 'a full disk leaves no side file' test ! -L mix.rtlbe.s
