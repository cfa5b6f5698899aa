#!/bin/bash
# Mixes of replace, shadow and off.  The real output is that of the same mix with the shadowed passes
# off, and the side file that of the mix with them replaced.  So it is enough to run the mixes that
# have no shadow.  A mix has a letter for each of vregs, dom, ira, epilogue and final, and then for
# cse, postreload, bbro and sched.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

declare -A MODES=([r]=replace [s]=shadow [o]=off)

compile() {
    local arguments='' i=0 pass
    for pass in vregs dom ira epilogue final cse postreload bbro sched; do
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

# All mixes of the first five, where the other four go with epilogue.  Then all mixes of those
# four, among ours and among GCC's.
mixes=()
for mix in {r,s,o}{r,s,o}{r,s,o}{r,s,o}{r,s,o}; do
    mixes+=("$mix${mix:3:1}${mix:3:1}${mix:3:1}${mix:3:1}")
done
mapfile -t mixes < <(printf '%s\n' "${mixes[@]}" {rrrrr,ooooo}{r,s,o}{r,s,o}{r,s,o}{r,s,o} | sort -u)
for mix in "${mixes[@]}"; do
    [[ $mix == *s* ]] || check "$mix runs" runs "$mix"
done
for mix in "${mixes[@]}"; do
    [[ $mix != *s* ]] || check "$mix agrees" agrees "$mix"
done
stock_cc -O2 -S "$INPUTS/mix.c" -o stock.s
check 'all off is stock' cmp ooooooooo.s stock.s
check 'the program has a sibling call' grep -qE '^\sb\s+choose' rrrrrrrrr.s
check 'the program has a spill' grep -qE '^\s(str|stp)\s+x([0-9]|1[0-8]),.*\[sp' rrrrrrrrr.s
