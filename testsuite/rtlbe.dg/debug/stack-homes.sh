#!/usr/bin/env bash
# At -O0 each variable is in its stack home at each statement, so a debugger can change it there.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
# shellcheck source-path=SCRIPTDIR source=inputs/debugger.sh
source "$INPUTS/debugger.sh"

VARIABLES=(parameter real_parameter wide narrow real record.member)
n=0
while read -r line; do
    n=$((n + 1))
    printf '%s\n' "tbreak $line" continue
    printf "set var %s = $n\n" "${VARIABLES[@]}"
done < <(grep -n '^ *STATEMENT' "$INPUTS/homes.c" | cut -d : -f 1) >changes.gdb
echo continue >>changes.gdb

on_stack() {
    for name in "${VARIABLES[@]%.*}"; do
        llvm-dwarfdump --name "$name" program | grep -E 'DW_AT_location\s+\(DW_OP_fbreg'
    done
}

for allocator in fast best; do
    rtlbe_cc "alloc=$allocator" -O0 -g -static "$INPUTS/homes.c" -o program
    check "$allocator: each variable has one place, in the frame" on_stack
    check_output "$allocator: changes take effect" 'exited normally' debug ./program changes.gdb
done
echo continue >nothing.gdb
check_output "without them the program fails" 'exited with code 01' debug ./program nothing.gdb
