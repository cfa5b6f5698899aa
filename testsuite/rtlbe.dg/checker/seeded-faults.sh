#!/bin/bash
# The checker rejects each kind of fault that is seeded into a finished allocation.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

compile() { rtlbe_cc "alloc=$1" -O2 -mgeneral-regs-only -S "$INPUTS/victims.c"; }
seeded() { with_fault "$1:$2" compile "$3"; }

# usage: caught FAULT FUNCTION MESSAGE
caught() {
    for allocator in fast best; do
        check_error "$1 under $allocator" "ira fails verification in .*$2.*: $3" \
            seeded "$1" "$2" "$allocator"
    done
}

check "fast is accepted as it stands" compile fast
check "best is accepted as it stands" compile best

wrong_value='at insn [0-9]+, x[0-9]+.* does not hold [rx][0-9]+'
caught wrong-register product 'at insn [0-9]+, x14 does not hold r[0-9]+'
caught lost-reload spills "$wrong_value"
caught lost-spill spills "$wrong_value"
caught overlapping-slots spills "$wrong_value"
caught clobbered-register across_a_call "$wrong_value"
caught misordered-moves rotates "$wrong_value"
caught unsaved-register across_a_call 'insn [0-9]+ writes x28, which is not saved'
caught fixed-register across_a_call 'insn [0-9]+ writes x29, which is fixed'
caught shared-base fills 'insn [0-9]+ writes back a base that is also another operand'
caught wrong-offset stores 'at insn [0-9]+, sp\+0x[0-9a-f]+ does not hold sfp-0x8'
caught lost-store stores 'insn [0-9]+, .*, is gone'
caught slot-offset spills 'insn [0-9]+ gives a spill slot the offset of another'
caught slot-size spills 'insn [0-9]+ gives a spill slot too small a size'
caught slot-alignment spills 'insn [0-9]+ gives a spill slot an alignment that it lacks'
caught slot-alias-set spills 'insn [0-9]+ takes a spill slot for other memory'
caught slot-read-only spills 'insn [0-9]+ takes a spill slot for a constant'
caught false-slot stores 'insn [0-9]+ takes other memory for a spill slot'
caught shared-slots spills_in_turn 'insn [0-9]+ spills to the slot of another value'

check "no slot is shared where that is forbidden" \
    rtlbe_cc '' -O2 -fno-ira-share-spill-slots -S "$INPUTS/victims.c"

untied() { with_fault untied-operand rtlbe_cc '' -O2 -S "$INPUTS/../../legalise/$1"; }
for input in read-write-keeps-store.cc read-write-one-slot.c; do
    if gcc_is 11 && [[ $input == *.cc ]]; then
        skip "GCC 11 gives both halves one place by itself, in $input"
        continue
    fi
    check_error "an operand in two places, in $input" \
        'ira fails verification.*reads an operand from one place and writes it to another' \
        untied $input
done

trapping() {
    with_fault "$1" rtlbe_cc '' -O2 -fnon-call-exceptions -fno-delete-dead-exceptions \
        -S "$INPUTS/trap.c"
}

check "a load that is kept for its trap is accepted" trapping none
if gcc_at_least 12; then
    check_error "lost-trap" 'ira fails verification.*insn [0-9]+, .*, is gone' trapping lost-trap
else
    skip "lost-trap: GCC deletes the load before allocation"
fi

lost_predicate() {
    with_fault lost-predicate:exchanged rtlbe_cc '' -O2 -march=armv9-a+sme2 \
        "-msve-vector-bits=$1" -S "$INPUTS/../predicate-tuples.c"
}

for bits in 128 256; do
    if gcc_at_least 14; then
        check_error "lost-predicate, $bits" 'ira fails verification.*does not hold' \
            lost_predicate "$bits"
    else
        skip "lost-predicate, $bits"
    fi
done
