#!/usr/bin/env bash
# The proofs of postreload, sched and bbro notice each kind of fault.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# usage: rejects FAULT:FUNCTION MESSAGE [FLAG...]
rejects() {
    local pass=postreload
    [[ $1 == layout-* ]] && pass=bbro
    check_error "$1" "$pass fails verification.*$2" \
        with_fault "$1" rtlbe_cc sched=off -O2 "${@:3}" -S "$INPUTS/victims.c"
}

check 'no fault, no complaint' with_fault none rtlbe_cc '' -O2 -S "$INPUTS/victims.c"
rejects late-lost-addition:returns_sum 'the caller finds another value'
rejects late-lost-addition:passes_sum 'an instruction with effects reads other values'
rejects late-lost-addition:counts 'an instruction with effects reads other values'
rejects late-lost-extension:extends 'the caller finds another value'
rejects late-stored-value:stores_twice 'stores no such value'
rejects late-address:stores_then_loads 'makes no such load'
rejects late-shared-result:pairs 'two results share a register'
rejects late-written-back:pushes 'written back is another operand'
rejects late-lost-store:stores_twice 'a store is gone'
rejects late-lost-store:lends 'a store is gone'
rejects late-lost-store:indexes 'a store is gone'
rejects late-lost-effect:waits 'an instruction with effects is gone|are not those of the original'
rejects late-early-load:stores_then_loads 'has passed one that it may depend on|no such value'
rejects late-swapped-stores:stores_twice 'has passed one that it may depend on'
rejects late-swapped-stores:stores_volatile 'are not those of the original'
rejects late-load-past-effect:waits 'has passed an instruction with effects'
rejects late-sum-past-effect:rounds 'the caller finds another value'
rejects late-store-below-stack:lends 'stores no such value'
rejects late-edge:branches 'the flow graph has changed'
rejects layout-lost-instruction:branches 'a path runs other instructions'
rejects layout-inverted:branches 'a path runs other instructions'
rejects layout-target:branches 'a path runs other instructions'
rejects layout-partition:parted 'hot and cold blocks are mixed' -freorder-blocks-and-partition
check_error 'sched has the same proof' 'sched fails verification.*may depend on' \
    with_fault late-swapped-stores:stores_twice rtlbe_cc postreload=off -O2 -S "$INPUTS/victims.c"
