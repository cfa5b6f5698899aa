#!/usr/bin/env bash
# Under each option that changes what final writes, the text is stock GCC's.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# Drops the header of -fverbose-asm, and the compiler's own addresses from the RTL of -dP.
comparable() {
    sed -E '/^ ?\/\/( options passed|Versions of loaded|rtlbe:)/d; /^\/\//s/0x[0-9a-f]{8,}//g' "$1"
}

same_text() {
    local compiler=$1 source=$INPUTS/$2 flags
    read -ra flags <<<"$3 -frandom-seed=1"
    "$compiler" -gno-record-gcc-switches "${flags[@]}" -S "$source" -o stock.s
    with_plugin "$compiler" "all=off final=replace ${4:-}" "${flags[@]}" -S "$source" -o ours.s
    diff <(comparable stock.s) <(comparable ours.s)
}

for flags in -O0 '-O0 -g' -O1 '-O2 -g' '-O3 -g3' '-Os -g1' '-Og -g -fPIC' '-O2 -pg' \
    '-O0 -fverbose-asm' '-O2 -g -fverbose-asm -dp' '-O2 -g -dA' '-O2 -g -dP' \
    '-O2 -dp -fstack-clash-protection -mharden-sls=all' \
    '-O2 -g -freorder-blocks-and-partition -ffunction-sections' \
    '-O2 -g -gno-as-loc-support -gno-as-locview-support -fno-dwarf2-cfi-asm' \
    '-O2 -g -gno-column-info -gno-statement-frontiers' \
    '-O2 -fpatchable-function-entry=3,1 -mbranch-protection=standard' \
    '-O2 -fcompare-debug -fno-asynchronous-unwind-tables -fno-unwind-tables' \
    '-O2 -mbig-endian -mabi=ilp32 -falign-labels=16:7:8' '-O3 -march=armv8.2-a+sve -mcmodel=tiny'; do
    check "C at $flags" same_text "$TARGET_CC" sampler.c "$flags"
    check "C++ at $flags" same_text "$TARGET_CXX" sampler.cc "$flags"
done
for flags in -O0 '-O2 -g'; do
    if [[ $TARGET_FC ]]; then
        check "Fortran at $flags" same_text "$TARGET_FC" sampler.f90 "$flags"
    else
        skip "Fortran at $flags: no compiler"
    fi
done
check "beside GCC's functions" same_text "$TARGET_CC" sampler.c '-O2 -g' only=loop,labels
check "while dumping" same_text "$TARGET_CXX" sampler.cc '-O2 -g -dp' dump=final
