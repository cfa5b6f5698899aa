#!/bin/bash
# The dump, the remarks and the file of problems tell of one and the same allocation.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

rtlbe_cc 'dump=ira-details problems' -O2 -S "$INPUTS/total.c" -fopt-info-missed=remarks
dump=$(echo total.c.*.rtlbe_ira)
for phase in selection lowering liveness coalescing bundling assignment recolouring resolution; do
    check "the state after $phase is shown" grep -qx "After $phase:" "$dump"
done

# Prints the lines of the manual's fenced excerpts that the dump lacks.
excerpts_are_real() {
    sed -nE '/^\x60{3}dump/,/^\x60{3}/{/^[^ S]/!p}' "$ROOT/docs/allocator.md" >excerpts
    grep -q Score excerpts && ! grep -vxFf "$dump" excerpts
}
if gcc_at_least 13 || ! gcc_at_least 12; then
    skip "the manual quotes the dump"
else
    check "the manual quotes the dump" excerpts_are_real
fi

call=$(sed -n 's/^ *\(i[0-9]*\): .*call.*weigh.*/\1/p' "$dump")
check "a decision has its reason" grep -qE "is spilled: clobber at $call " "$dump"
check "its edit has the same" grep -qE "\+ slot .* -- clobber at $call " "$dump"
check "and so has the remark" grep -q "is spilled here: it is live across the call to 'weigh'" remarks

mv total.s explained.s
mv total.rtlbe.ra replaced.ra
rtlbe_cc '' -O2 -S "$INPUTS/total.c"
check "explaining changes no code" cmp total.s explained.s
check "no problems are written unasked" test ! -e total.rtlbe.ra
check "the problem is there with its answer" grep -qx 'answer total' replaced.ra

rtlbe_cc 'ira=shadow problems' -O2 -S "$INPUTS/total.c"
check "a shadow run writes the same problems" cmp total.rtlbe.ra replaced.ra
check_error "a compilation that fails" error rtlbe_cc problems -O2 -Dsum=+ -S "$INPUTS/total.c"
check "leaves no older problems" test ! -e total.rtlbe.ra
