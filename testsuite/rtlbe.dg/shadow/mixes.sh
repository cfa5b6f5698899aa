#!/bin/bash
# All 243 mixes of replace, shadow and off.  The real output is that of the same mix with the
# shadowed passes off, and the side file that of the mix with them replaced.  So it is enough to
# run the 32 mixes that have no shadow.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

declare -A MODES=([r]=replace [s]=shadow [o]=off)

compile() {
    local arguments='' i=0 pass
    for pass in vregs dom ira epilogue final; do
        arguments+=" $pass=${MODES[${1:i++:1}]}"
    done
    rtlbe_cc "$arguments" -O2 -S "$INPUTS/mix.c" -o "$1.s"
}

runs() {
    compile "$1"
    stock_cc -Wa,--fatal-warnings "$1.s" -o program
    run_target ./program
}

agrees() {
    compile "$1"
    cmp "$1.s" "${1//s/o}.s"
    cmp "$1.rtlbe.s" "${1//s/r}.s"
}

for mix in {r,o}{r,o}{r,o}{r,o}{r,o}; do
    check "$mix runs" runs "$mix"
done
for mix in {r,s,o}{r,s,o}{r,s,o}{r,s,o}{r,s,o}; do
    if [[ $mix == *s* ]]; then
        check "$mix agrees" agrees "$mix"
    fi
done
stock_cc -O2 -S "$INPUTS/mix.c" -o stock.s
check 'ooooo is stock' cmp ooooo.s stock.s
check 'the program has a sibling call' grep -qE '^\sb\s+choose' rrrrr.s
check 'the program has a spill' grep -qE '^\s(str|stp)\s+x([0-9]|1[0-8]),.*\[sp' rrrrr.s
