#!/usr/bin/env bash
# With no verifier to help it, the fuzzer of small functions sees wrong code by running it.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

fuzz() { env BUILD="$PWD" JOBS=1 "$ROOT/testsuite/tools/fuzz" --seed "$seed" --plugin strict "$@"; }

# The options that a seed draws depend on the compiler.  Each of these draws some that can run.
declare -A SEEDS=([11]=1 [12]=1 [13]=1 [14]=1 [15]=4)
seed=${SEEDS[$(gcc_major)]}

with_fault epilogue-trap:f2 check_error "only the function that is spoiled fails" \
    '^4 passed, 1 failed, 0 skipped' fuzz --small 5 --flags='-O2 -g'
cp output report
check "it needs none of the options" grep "small-$seed-f2: wrong result: .*\[\]$" report
check "it is cut out" test "$(grep -c '^#line 1 "f' fuzz/small-"$seed"-f2/test.c*)" = 1
with_fault epilogue-trap:f2 check_error "its script repeats the failure" '^f2: Trace' \
    "fuzz/small-$seed-f2/repeat"
check "and passes without the fault" "fuzz/small-$seed-f2/repeat"

check_error "what stock GCC fails too is counted apart" '^0 passed, 0 failed, 2 skipped' \
    fuzz --small 2 --flags=-Dtrace=+
check_output "options come from the compiler" '^-fsched2-use-superblocks +-fsched2' fuzz --options

corpus() { env BUILD="$PWD" "$ROOT/scripts/corpus" --programs xxhash --mixes 1 --seed 1 "$@"; }
with_fault epilogue-trap:main check_error "a mix of the corpus can fail" \
    '^not ok - xxhash, seed 1: wrong result' corpus --plugin strict
