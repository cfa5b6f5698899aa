#!/usr/bin/env bash
# changes=N makes a prefix of the changes, each prefix is a right program, and rtlbe-bisect names one.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

KERNEL=$ROOT/bench/missed/pair_far.c
stock_cc -O2 "$KERNEL" -o stock
run_target ./stock >expected

made() { rtlbe_cc "stats changes=$1" -O2 "$KERNEL" -o program 2>&1 | sed -n 's/^last change.*number //p'; }
total=$(made 1000000)
every_prefix() {
    for ((n = 1; n <= total; n++)); do
        [[ $(made $n) == "$n" ]]
        run_target ./program | diff expected -
    done
}
check 'there are some' test "$total" -gt 8
check 'each prefix is made, proved and right' every_prefix
check 'none is made with 0' test -z "$(made 0)"
check_error 'a word is refused' 'changes.* takes a number' rtlbe_cc changes=some -S "$KERNEL"

cat >crossed.c <<'END'
__attribute__((noipa)) void fill(long *p, long a, long b) { p[0] = a; p[1] = b * b; }
__attribute__((noipa)) long difference(long *p, long *q, long a)
{
    q[4] = a;
    q[5] = a * a;
    return p[0] - p[1];
}
int main(void) { long a[6]; fill(a, 9, 2); return difference(a, a, 1) != 5; }
END
flags=-O2
! gcc_at_least 14 || flags+=' -mno-early-ldp-fusion -mno-late-ldp-fusion' # The pairs must be ours.
number=2
! gcc_at_least 15 || number=1
check_output 'rtlbe-bisect names the change' \
    "^change: +number $number, postreload: pair formed in difference at crossed.c:6" \
    with_fault late-crossed-pair:difference env PLUGIN="$FAULTY_PLUGIN" "$ROOT/scripts/rtlbe-bisect" \
    "$(basename "$TARGET_CC") $flags crossed.c -o crossed" "$TARGET_RUN ./crossed"
