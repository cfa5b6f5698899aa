#!/usr/bin/env bash
# At no instruction of optimised code does GDB show a wrong value.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
# shellcheck source-path=SCRIPTDIR source=inputs/debugger.sh
source "$INPUTS/debugger.sh"

step_through() {
    rtlbe_cc "$@" -g -static "$INPUTS/constants.c" -o program
    debug ./program "$INPUTS/constants.py"
}

# There are 73, and GCC's later passes lose some whichever allocator runs.
MOST='^[3-7][0-9] variables were shown, and none wrongly'
check_output "best" "$MOST" step_through '' -O2
check_output "best, with few registers" "$MOST" step_through '' -O2 -ffixed-x{6..17} -ffixed-x{21..28}
check_output "fast" "$MOST" step_through alloc=fast -Og
check_output "a wrong value is noticed" '(^|Error: )v11 is 0 in crowded' \
    whatever_status step_through '' -O2 -DALTERED=11
check_output "a large frame" "$MOST" step_through '' -O2 -fomit-frame-pointer -DROOM=70000
check_output "a probed frame" "$MOST" step_through '' -O2 -fstack-clash-protection -DROOM=300000

parameter_in_memory() {
    rtlbe_cc "$1" -O2 -g -static "$INPUTS/misleading.c" -o program
    debug ./program "$INPUTS/misleading.py"
}
check_output "an inlined parameter that lives in memory" '^4 right and 0 wrong' parameter_in_memory ''

random_programs() {
    BUILD=$PWD JOBS=1 PYTHONPATH=$ROOT/scripts "$ROOT/testsuite/tools/check-debug" --random "$@"
}
check_output "random programs" '^12 passed, 0 failed' random_programs 12
for seed in 10138 10253 10348; do
    check_output "a bind in an arm that GCC converts, seed $seed" ' 0 variables wrong' \
        random_programs 1 --seed "$seed"
done
check_error "a wrong value in one is noticed" '^0 passed, 1 failed' \
    with_fault vartrack-unproved random_programs 1
