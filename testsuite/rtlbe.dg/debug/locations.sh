#!/usr/bin/env bash
# vartrack gives each kind of location, in each form of DWARF, and has no limit.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# usage: entries NAME PLUGIN-ARGUMENTS FLAG...    prints the debug entries with that name
entries() {
    rtlbe_cc "${@:2}" -g -fPIC -fno-semantic-interposition -shared "$INPUTS/tracked.c" -o tracked.so
    llvm-dwarfdump --show-children --name="$1" tracked.so
}

for flags in -O2 '-O2 -gdwarf-4' -Og; do
    read -ra words <<<"$flags"
    check_output "$flags: an entry value" 'entry_value\(DW_OP_reg0' entries kept '' "${words[@]}"
    check_output "$flags: a slot" 'DW_OP_fbreg' entries value '' "${words[@]}"
    check_output "$flags: an expression" 'DW_OP_xor, DW_OP_stack_value' entries mixed '' "${words[@]}"
    check_output "$flags: a constant" 'DW_OP_lit3|const_value.*3' entries three '' "${words[@]}"
    check_output "$flags: pieces" 'DW_OP_piece 0x8.*DW_OP_piece 0x8' entries wide '' "${words[@]}"
    check_output "$flags: a call's argument" 'call_(site_)?value.*breg19' entries across_call '' "${words[@]}"
    check_output "$flags: a call's target" 'call_(site_)?target' entries calls_pointer '' "${words[@]}"
done
check_output 'views' 'DW_AT_GNU_locviews' entries kept '' -O2
check_output 'a structure in registers' 'DW_OP_piece' entries whole '' -O2
check_output 'without binds' 'DW_OP_reg19' entries kept '' -O2 -fno-var-tracking-assignments
check_output "after GCC's allocator" 'DW_OP_fbreg' entries value 'all=off vartrack=replace' -O2

annotated() {
    rtlbe_cc '' -O2 -g -dA -S "$@" "$INPUTS/tracked.c" -o -
}
check_output 'an implicit pointer' 'DW_OP_implicit_pointer' annotated
check_output 'a parameter that is not passed' 'DW_AT_call_parameter' annotated
check_output 'at link time' 'DW_OP_entry_value' bash -c "
    '$TARGET_CC' -fplugin='$PLUGIN' -fplugin-arg-rtlbe-verify -O2 -g -flto -fPIC -shared \
        '$INPUTS/tracked.c' -o linked.so && llvm-dwarfdump linked.so"
check_output "GCC's limit on the size is not ours" 'DW_OP_xor' \
    entries mixed '' -O2 --param=max-vartrack-size=1

is_stock_when_off() {
    rtlbe_cc all=off -O2 -g -S "$INPUTS/tracked.c" -o ours.s
    stock_cc -O2 -g -S "$INPUTS/tracked.c" -o stock.s
    cmp ours.s stock.s
}
check 'all=off is stock' is_stock_when_off

shadows() {
    for mode in shadow off replace; do
        rtlbe_cc "vartrack=$mode" -O2 -g -S "$INPUTS/tracked.c" -o "$mode.s"
    done
    cmp shadow.s off.s
    cmp shadow.rtlbe.s replace.s
    ! cmp -s off.s replace.s
}
check 'shadow mode gives both' shadows

# Each turn of the loop passes a value one register down, so each round refutes one more hope.
chain() {
    {
        echo 'long f(long n) { long'
        printf 'v%d = 0, ' {0..23}
        echo 'i = 0; for (; i < n; i++) {'
        for i in {0..22}; do echo "v$i = v$((i + 1));"; done
        echo 'v23 = i; asm volatile("" : : "r"(v0)); } return v0; }'
    } >chain.c
    rtlbe_cc stats -O1 -g -S chain.c 2>&1 | grep -A1 '^vartrack'
}
check_output 'a loop that is slow to settle is counted' 'budget of work was spent' chain
