#!/usr/bin/env bash
# The example allocator, built from an installed copy alone, makes programs that run.  Faults that
# are seeded into it are errors.  rtlbe-ra agrees with the plugin about real problems.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

ra() { prefix/bin/rtlbe-ra "$@"; }
# shellcheck source=inputs/bounds.sh
source "$INPUTS/bounds.sh"
RUN=$ROOT/testsuite/rtlbe.dg/run

MAKEFLAGS='' make -s -C "$ROOT" -o "$BUILD/rtlbe-ra" install-allocator PREFIX="$PWD/prefix"
build() { cc -std=c11 -shared -fPIC -I prefix/include "$1" -o "$2"; }
check 'it builds' build prefix/share/rtlbe/linear-scan.c scan.so

runs() {
    with_plugin "$1" 'alloc=./scan.so problems' -O2 -I "$ROOT/testsuite/lib" -c "${@:2}" -o program.o
    "$1" program.o -lm -o program
    run_target ./program
    ra score program.rtlbe.ra >plugin.scores
    ra solve --alloc=./scan.so program.rtlbe.ra | diff - plugin.scores
}
for name in asm-goto.c asm-operands.c  jumps.c pairs.c  setjmp.c tuples.c; do
    check "$name runs, with the scores that rtlbe-ra finds" runs "$TARGET_CC" "$RUN/$name"
done
check 'so does exceptions.cc' runs "$TARGET_CXX" "$RUN/exceptions.cc" -fnon-call-exceptions

rtlbe_cc problems -O2 -S "$INPUTS/crowded.c"
check "best's scores are the plugin's" diff <(ra score crowded.rtlbe.ra) <(ra solve crowded.rtlbe.ra)
check_output 'no score is below the bound, and some reach it' ', [1-9] reach' \
    compare_with_bound crowded.rtlbe.ra

# The model's checker alone must find each, so `verify` is off.
seeded() {
    sed "$1" prefix/share/rtlbe/linear-scan.c >faulty.c
    build faulty.c faulty.so
    stock_cc -fplugin="$PLUGIN" -fplugin-arg-rtlbe-alloc=./faulty.so -O2 -c "$INPUTS/crowded.c"
}
NAMED='error: .* at i[0-9]+ for %[0-9]+, which is r[0-9]+.*: [xv][0-9]+ does not hold the value'
check_error 'a register that another interval has' "$NAMED" \
    seeded 's/choices = host->free_regs(host, current.id)/choices = current.interval->safe/'
check_error 'a register that a call destroys' "$NAMED" seeded \
    's/choices = host->free_regs(host, current.id)/& | (current.interval->allowed \& ~current.interval->safe \& 1 << 9)/'
check_error 'slots that overlap' "$NAMED" seeded \
    's/host->resolve(host);/& for (ra_id i = 0; i < answer->n_edits; i++) if (answer->edits[i].kind != RA_EDIT_REMAT) answer->edits[i].slot = 0;/'
check_error 'an interval that is forgotten' 'neither assigned nor spilled' \
    seeded 's/enqueue(s, id);/if (id % 8) &/'
check 'and none makes an object' test ! -e crowded.o
