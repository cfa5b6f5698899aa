#!/usr/bin/env bash
# The unwind tables give the caller and its saved registers at every instruction.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
# shellcheck source-path=SCRIPTDIR source=inputs/debugger.sh
source "$INPUTS/debugger.sh"

# usage: step_through EDIT PLUGIN-ARGUMENTS FLAG...    EDIT is a sed script for the assembly
step_through() {
    rtlbe_cc "${@:2}" -S "$INPUTS/wrapped.c"
    sed "$1" wrapped.s | stock_cc -static -x assembler - -o program
    debug ./program "$INPUTS/unwind.py"
}

WRAPPED='^right at [0-9]+ instructions; wrapped: early_exit .*large_frame'
check_output "shrink-wrapped" "$WRAPPED" step_through '' '' -O2
check_output "shrink-wrapped, with no frame pointer" "$WRAPPED" \
    step_through '' '' -O2 -fomit-frame-pointer -fstack-clash-protection
check_output "with the fast allocator" '^right at' step_through '' alloc=fast -O2

check_output "a save that is not described is noticed" '(^|Error: )wrong x19 ' \
    whatever_status step_through '/cfi_offset 19,/d' '' -O2
check_output "a restore that is not described is noticed" '(^|Error: )wrong x19 ' \
    whatever_status step_through '/cfi_restore 19$/d' '' -O2
