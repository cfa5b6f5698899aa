#!/usr/bin/env bash
# The proof follows a base that is made for far pairs, and does not take the frame to have escaped.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

flags=(-O2 -fno-tree-{sra,fre,pre,dominator-opts,dse,dce,forwprop,vectorize} -fno-code-hoisting
    -fno-store-merging -fdisable-rtl-dse1 -S "$INPUTS/far-pairs.c")
rtlbe_cc stats "${flags[@]}" -DUNREAD 2>changes
check 'an unread store goes' grep -q 'dead store' changes
check 'the pairs have a base of their own' grep -qE 'ldp.w[0-9]+, w[0-9]+, \[x' far-pairs.s
check_error 'a store that is read through the base must stay' 'a store is gone' \
    with_fault late-lost-store:far_pairs rtlbe_cc sched=off "${flags[@]}"
