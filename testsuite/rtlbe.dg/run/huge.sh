#!/usr/bin/env bash
# Generated functions of every shape are right, and no recursion follows a function's size.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

generate() { PYTHONPATH=$ROOT/bench python3 -Bc "from harness.huge import *; $1"; }

prints_expected() {
    rtlbe_cc '' "$1" shape.c -o ours
    run_target ./ours | cmp - expected
}

for shape in $(generate 'print(*SHAPES)'); do
    generate "print(huge_source('$shape', 1))" >shape.c
    stock_cc shape.c -o stock
    run_target ./stock >expected
    test -s expected
    for level in -O0 -O1 -O2; do
        check "$shape at $level prints what stock GCC's does" prints_expected "$level"
    done
done

# The hard limit too, or the compiler raises its own.  GCC's garbage collector would then overflow
# the stack, with or without us, so it is kept from running.
compiles_in_8_megabytes() {
    ulimit -s 8192
    stock_cc -fplugin="$PLUGIN" -fplugin-arg-rtlbe-strict --param=ggc-min-heapsize=4000000 \
        -O0 -S "$1" -o /dev/null
}

generate 'print("int f(int x) {", "if (x) x--;\n" * 100000, "return x; }")' >chain.c
generate 'print("int f(int x) {", "while (x--) {\n" * 1000, "}" * 1000, "return x; }")' >nest.c
check "a chain of 200,000 blocks" compiles_in_8_megabytes chain.c
check "loops nested 1,000 deep" compiles_in_8_megabytes nest.c
