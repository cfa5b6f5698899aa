#!/usr/bin/env bash
# Random functions with rare calls, early exits and throws agree with stock GCC at -O0, and leave
# their callers' registers alone.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

python3 "$INPUTS/paths.py" 1 40 >paths.cc
stock_cxx -O0 paths.cc -o stock
run_target ./stock >expected

agrees() {
    rtlbe_cxx "$@" paths.cc -o ours
    run_target ./ours | diff expected -
}

check "-O2" agrees '' -O2 -g -fchecking
check "-O2 behind GCC's allocator" agrees ira=off -O2
check "-Os" agrees '' -Os
check "with later passes that borrow registers" agrees '' -O2 -frename-registers -fomit-frame-pointer
check "in partitions, with signed return addresses" \
    agrees '' -O2 -freorder-blocks-and-partition -march=armv8.3-a -mbranch-protection=standard
