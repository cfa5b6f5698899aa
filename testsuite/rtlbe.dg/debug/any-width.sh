#!/usr/bin/env bash
# Unoptimised, a variable of any width is visible, in registers or spilled.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
# shellcheck source-path=SCRIPTDIR source=inputs/debugger.sh
source "$INPUTS/debugger.sh"

look() {
    rtlbe_cc '' -O0 -g -static "$@" "$INPUTS/wide.c" -o program
    debug ./program "$INPUTS/wide.py"
}

check_output "in registers" '^0 are missing' look
check_output "spilled" '^0 are missing' look -DCROWDED
check_output "with no register for a pointer" '^0 are missing' look -DCROWDED -ffixed-x{19..28}
