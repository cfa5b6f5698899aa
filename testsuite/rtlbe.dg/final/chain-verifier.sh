#!/usr/bin/env bash
# The verifier of the insn chain catches each kind of damage.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

compile_with_fault() {
    with_fault "$2" rtlbe_cc "all=off $1=replace" -O0 -S "$INPUTS/jump.c"
}

# usage: caught PASS FAULT MESSAGE
caught() {
    check_error "$2 after $1" "$1 fails verification in .choose.: $3" compile_with_fault "$1" "$2"
}

check "a sound chain passes" compile_with_fault final none
caught final chain-link "the backward link"
caught final chain-uid "two insns have the same UID"
caught final chain-barrier "no barrier follows"
caught final chain-label "a jump names a label that is not in the chain"
caught vregs chain-block "an insn names another block"
caught vregs chain-place "a barrier or jump table stands inside a block"
