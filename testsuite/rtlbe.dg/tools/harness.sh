#!/usr/bin/env bash
# The test harness, the fuzzer and the runners of GCC's suites can all fail.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

check_error "a bad test fails" '^0 passed, 5 failed' \
    env BUILD="$PWD" "$ROOT/testsuite/tools/check" "$INPUTS/everything-wrong.c" "$INPUTS/silent.sh"
cp output report
check "an assembler warning fails" grep 'FAIL.*excess errors' report
check "a failing program fails" grep 'FAIL.*execution test' report
check "a script that checks nothing fails" grep 'FAIL.*checked nothing' report
check_error "a path with no test is refused" 'holds no test' "$ROOT/testsuite/tools/check" "$ROOT/docs"

check_error "the fuzzer reports a compile failure" 'pressure-2: compile failure: .*nonsense' \
    env BUILD="$PWD" "$ROOT/testsuite/tools/fuzz" --pressure 1 --seed 2 --reduce 0 --plugin nonsense
check "and saves a script that repeats it" env -C fuzz/pressure-2 ./still-fails

check_error "check-gcc lists a failure that stock GCC lacks" '^FAIL: .*/20000112-1.c' \
    "$ROOT/testsuite/tools/check-gcc" execute 20000112-1.c --plugin nonsense
passes=4
! gcc_is 14 || passes=8 # Its suite adds two ways with -flto.
check_output "check-gcc passes what is right" "^$passes passed, 0 failed" \
    "$ROOT/testsuite/tools/check-gcc" execute 20000112-1.c
