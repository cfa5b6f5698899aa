#!/usr/bin/env bash
# The example allocator answers random problems rightly, and no answer to one beats its bound.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

ra() { "$BUILD/unit/rtlbe-ra" "$@"; }
# shellcheck source=inputs/bounds.sh
source "$INPUTS/bounds.sh"

cc -std=c11 -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -shared -fPIC \
    -I "$ROOT/plugin/include" "$ROOT/plugin/tools/linear-scan.c" -o scan.so
"$BUILD/unit/random-problems" 0 300 >many.ra
check_output 'linear scan is right' '^seed299 ' ra solve --alloc=./scan.so many.ra

"$BUILD/unit/random-problems" 0 25 >few.ra
check_output 'the bound is below every score' '^25 functions' compare_with_bound few.ra
check_output 'so is that of a thinned program' '^25 functions' \
    compare_with_bound few.ra --variables=600
check 'which says so' grep -q ' thinned$' bounds
