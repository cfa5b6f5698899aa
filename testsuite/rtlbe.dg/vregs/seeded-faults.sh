#!/bin/bash
# The verifier of the vregs pass notices each kind of fault.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

seeded() { with_fault "vregs-$1" rtlbe_cc 'all=off vregs=replace' -O2 -S "$INPUTS/small.c"; }

check 'no fault, no complaint' seeded none
check_error 'in an instruction' 'vregs fails verification.*left in an instr' seeded left-in-insn
check_error 'in a note' 'vregs fails verification.*left in a note' seeded left-in-note
check_error 'in a declaration' 'vregs fails verification.*home of x' seeded left-in-home
check_error 'an invalid instruction' 'vregs fails verification.*not recognised' seeded unrecognised

differs='a term differs from the original in'
check_error 'a wrong home' "$differs the home of x" seeded wrong-home
check_error 'a lost instruction' "$differs" seeded lost-insn

misplaced() { with_fault "vregs-wrong-$1:$2" rtlbe_cc '' -O2 -S "${3:-$INPUTS/places.c}"; }

check 'every place is right as it stands' misplaced none none
for place in incoming locals dynamic outgoing cfa; do
    check_error "a wrong offset: $place" "in .$place.: $differs" misplaced "$place" "$place"
done
check_error 'a wrong base' "in .locals.: $differs" misplaced base locals
check_error 'a wrong constant' "$differs" \
    misplaced boundary times_boundary "$INPUTS/../constant-operand.c"

# Nothing else can give an assignment an offset.
assigns_in_reverse() {
    with_fault vregs-wrong-dynamic bare_cc -fplugin-arg-rtlbe-dump=vregs \
        -O2 -S "$INPUTS/../assignment.c"
    grep -F 'const_int -16' assignment.c.*.rtlbe_vregs
}

check 'an assignment applies the offset in reverse' assigns_in_reverse
check_error 'a wrong assignment' "$differs" \
    misplaced dynamic set_dynamic_area "$INPUTS/../assignment.c"
