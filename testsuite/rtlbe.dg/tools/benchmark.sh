#!/usr/bin/env bash
# The benchmark counts exactly, and finds no difference where there is none.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
need_counter

bench() { BUILD=$PWD "$ROOT/scripts/bench" "$@"; }

if ! gcc_is 12; then
    skip "the known counts are those of GCC 12's code"
else
    check_output "instructions, copies and stack accesses are counted" \
        '^cold_call +50,009 +50,009 +5,000 +10,000 ' bench weak -p cold_call --plugin all=off
    check_output "a function is shown with its counts" '^ +3000 ldr .* 3000 ldr ' \
        bench -p cold_call --function kernel --plugin all=off
fi
check_output "the same code measures the same" '^geometric mean( +1\.000){5}' \
    bench quality -O2 -p xml --plugin all=off
check_output "a huge function is timed, and gives stock's result" '^loops-10x( +[0-9.]+){16}$' \
    bench huge -O0 -p loops
check_error "a build that fails is reported" '^FAILED.*cold_call' \
    bench weak -p cold_call --plugin nonsense
