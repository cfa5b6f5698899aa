#!/usr/bin/env bash
# The verifier of the epilogue pass notices each kind of fault.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

seeded() {
    with_fault "epilogue-$1" rtlbe_cc 'all=off epilogue=replace' -O2 -S "$INPUTS/keeps.c"
}

FAILS='epilogue fails verification.*'
check 'no fault, no complaint' seeded none
check_error 'a lost save' "${FAILS}x19 is written before it is saved" seeded lost-save
check_error 'a lost restore' "${FAILS}x19 is not restored" seeded lost-restore
check_error 'an early restore' "${FAILS}x19 is (read after|written before)" seeded early-restore
check_error 'an unbalanced stack' "${FAILS}sp does not balance" seeded unbalanced-stack
check_error 'a call before the prologue' "${FAILS}sp is used where there is no frame" seeded late-prologue
check_error 'a wrong operand' "${FAILS}x[0-9]+ (does not hold|is read after)" seeded wrong-operand
check_error 'a lost copy' "${FAILS}x[0-9]+ (does not hold|is read after)" seeded lost-copy
check_error 'a lost result' "${FAILS}x[0-9]+ (does not hold|is read after)" seeded lost-result
check_error 'a branch to the wrong block' "${FAILS}a block leads elsewhere" seeded wrong-way

victim() {
    with_fault "epilogue-$1" rtlbe_cc '' -O2 -fstack-clash-protection -S "$INPUTS/victims.c"
}

check 'no oversight, no complaint' victim none
check_error 'a probing loop between a comparison and its use' \
    "${FAILS}cc is read after the frame.s code" victim live-flags:compares_twice
check_error 'a frame that ends while its address is known' \
    "${FAILS}memory is used after the end of a frame" victim lent-frame:lends
check_error 'a frame that ends between a store and a load' \
    "${FAILS}the frame is read, but was taken down" victim live-slots:outlives
check_error 'an asm in a copied tail' "${FAILS}an asm is copied" victim copied-asm:patched
check_error 'a lost store' "${FAILS}lasting effect is missing" victim lost-store:loads_then_stores
check_error 'a sunk store' "${FAILS}lasting effect (is missing|has moved)" \
    victim sunk-store:loads_then_stores
check_error 'a load that sinks past a store' "${FAILS}(memory|x[0-9]+) (does not hold|is read after)" \
    victim sunk-load:loads_then_stores

echo 'long f(long x) { volatile long a[2] = {x, x}; return a[1]; }' >local.c
check_error 'an access outside the frame that the program did not make' \
    'epilogue fails verification.*sp is above what the body reads' \
    with_fault epilogue-stray-load rtlbe_cc '' -O2 -S local.c
