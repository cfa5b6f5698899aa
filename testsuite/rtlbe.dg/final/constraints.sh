#!/usr/bin/env bash
# An instruction that meets none of its pattern's constraints is never written.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# The RTL reader does not go through the preprocessor.
compile_with_operand() {
    sed "s/OPERAND/$1/" "$INPUTS/square-root.c" >root.c
    rtlbe_cc 'all=off final=replace' -O0 -S root.c -o -
}

check_output "a register of the right class" 'fsqrt\sd0, d1' compile_with_operand v1
check_error "a register of the wrong class" 'does not satisfy its constraints' compile_with_operand x1
