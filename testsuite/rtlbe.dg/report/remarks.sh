#!/bin/bash
# Where remarks go, and that the manual's example is true.
# shellcheck source=script.sh
. "$ROOT/testsuite/lib/script.sh"

cp "$ROOT/docs/mix.c" "$INPUTS/fir.c" .
remarks() { rtlbe_cc "$1" -O2 -S "${@:2}" 2>&1 | { grep 'rtlbe:' || true; }; }
silent() { test -z "$("$@")"; }

check 'there are none unasked' silent remarks '' mix.c
check 'nor under -fopt-info-optimized' silent remarks '' -fopt-info-optimized mix.c
check 'nor for the vectoriser alone' silent remarks '' -fopt-info-vec-missed mix.c
check_output '-fopt-info-all has them' "missed: rtlbe: 'll' is spilled" remarks '' -fopt-info-all mix.c
rtlbe_cc '' -O2 -S -fsave-optimization-record mix.c
check_output 'so has the optimisation record' "'ll' is spilled" zcat mix*.opt-record.json.gz
rtlbe_cc all=shadow -O2 -S -fopt-info-missed=shadow.txt mix.c
check "a shadow run's go to the named file" grep -q "^mix.c:.*: missed: rtlbe: 'll' is" shadow.txt
check_output 'temporaries that read the same share one' 'from line 12 and [0-9]+ more like it are' \
    remarks '' -fopt-info-missed fir.c

# Places and counts may shift with the allocator's heuristics.  Names and causes may not.
gist() { sed -n 's/.*missed: rtlbe: //p' | sed 's/: [0-9].* an iteration//; s/line [0-9]*//' | sort -u; }
sed -n '/^## A worked example/,$p' "$ROOT/docs/remarks.md" | grep -v copied | gist >manual
remarks '' -fopt-info-missed mix.c | gist >real
check "the manual's example has remarks" test -s manual
check 'and they are real' silent comm -23 manual real
sed -i 's/^float32x4_t soft_clip/__attribute__((aarch64_vector_pcs)) &/' mix.c
vector_spills() { remarks '' -fopt-info-missed mix.c | grep 'no vector register' || true; }
check 'its change removes them' silent vector_spills
