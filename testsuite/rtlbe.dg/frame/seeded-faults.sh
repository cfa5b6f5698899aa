#!/usr/bin/env bash
# The verifier of the epilogue pass notices each kind of fault.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

seeded() {
    RTLBE_SEED_FAULT=epilogue-$1 rtlbe_cc 'all=off epilogue=replace' -O2 -S "$INPUTS/keeps.c"
}

FAILS='epilogue fails verification.*'
check 'no fault, no complaint' seeded none
check_error 'a lost save' "${FAILS}x19 is written before it is saved" seeded lost-save
check_error 'a lost restore' "${FAILS}x19 is not restored" seeded lost-restore
check_error 'an early restore' "${FAILS}x19 is read after" seeded early-restore
check_error 'an unbalanced stack' "${FAILS}sp does not balance" seeded unbalanced-stack
check_error 'a call before the prologue' "${FAILS}sp is used where there is no frame" seeded late-prologue
