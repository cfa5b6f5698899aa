#!/bin/bash
# Each argument does what docs/arguments.md says, and a wrong one is explained.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

three() { rtlbe_cc "$1" -O2 -S "$INPUTS/three.c" "${@:2}"; }
names() { rtlbe_cxx "$1" -O2 -S "$INPUTS/names.cc"; }
raw() { "$TARGET_CC" -fplugin="$PLUGIN" -O2 -S "$INPUTS/three.c" "$@"; }

check_error 'unknown key' 'unknown argument .verfy.; valid ones are vregs, .*version; did you mean .verify' three verfy
check_error 'unknown mode' 'ira value .shadwo.; valid ones are replace, shadow, off; did you mean .shadow' three ira=shadwo
check_error 'unknown effort' 'valid ones are auto, fast, best; did you mean .best' three alloc=bets
check_error 'unknown dump' 'dump value .epilog.; valid ones .* did you mean .epilogue' three dump=dom,epilog-details
check_error 'missing value' 'ira. needs a value: replace.shadow.off' three ira
check_error 'empty value' 'unknown all value' three all=
check_error 'needless value' 'stats. takes no value' three stats=1
for limit in -1 2x ''; do
    check_error "limit=$limit" 'takes a number of functions' three "limit=$limit"
done

check_output 'help' '^  limit=N +take only' three help
check 'help goes on to compile' grep -q '^third:' three.s
check_output 'version' '^rtlbe [0-9.]+, built for GCC [0-9.]+ .*aarch64' three version

for pass in vregs dom ira epilogue final; do
    check_output "$pass is replaced by default" "^$pass +replace +3 " three stats
    check_output "$pass=off" "^$pass +off +0 " three "stats $pass=off"
    check_output "a later $pass overrides all" "^$pass +replace +3 " three "stats all=off $pass=replace"
done
check_output 'a later all overrides a pass' '^final +off ' three 'stats final=replace all=off'

check_output 'dom does nothing at -O0' '^dom +replace +0 ' rtlbe_cc stats -O0 -S "$INPUTS/three.c"
check_output 'a repeated allocation is counted, and is no error' \
    '^  the allocation was repeated: [0-9]+ times in [0-9] functions?, first sums' \
    rtlbe_cc stats -O0 -S "$ROOT/testsuite/rtlbe.dg/duties/asm-any-operands.c"
check_output 'a glob that matches nothing is named' '^only=fourth matched no' three 'stats only=f*,fourth'
check 'and one that matches is not' test "$(grep -c 'matched no' output)" = 1
check_output 'so is one of skip' '^skip=z\* matched no' three 'stats only=first skip=third,z*'
check 'even where only leaves nothing to skip' test "$(grep -c 'matched no' output)" = 1

check_output 'only' '^vregs +replace +2 ' three 'stats only=f*,third'
check_output 'skip' '^final +replace +1 ' three 'stats skip=*ir*'
check_output 'skip wins over only' '^ira +replace +1 ' three 'stats only=*ir* skip=third'
check_output 'limit' '^epilogue +replace +2 ' three 'stats limit=2'
check_output 'limit=0' '^vregs +replace +0 ' three 'stats limit=0'
check_output 'limit counts what only leaves' '^last function taken: second' three 'stats limit=1 only=second,third'
check_output 'only matches a source name' '^vregs +replace +1 ' names 'stats only=area'
check_output 'only matches a symbol' '^vregs +replace +2 ' names 'stats only=_ZN8geometry*'

check 'verification is off by default' with_fault vregs-left-in-note raw -O0 -fno-checking
check_error '-fchecking verifies' 'vregs fails verification' with_fault vregs-left-in-note raw -fchecking

check 'the installed plugin seeds no fault' env RTLBE_SEED_FAULT=ira-crash \
    "$TARGET_CC" -fplugin="$PLUGIN" -S "$INPUTS/three.c"

check_output 'the canary follows the allocator' '^canary +replace ' three 'stats all=off ira=replace'
check_error 'and has no argument of its own' 'unknown argument .canary' three canary=off

check_output '-ftime-report names our passes' 'rtlbe ira' three '' -ftime-report

three dump=vregs,final-details
check 'dump writes just those named' test "$(echo three.c.*)" = "$(echo three.c.*r.rtlbe_{vregs,final})"
three '' -fdump-rtl-all
check '-fdump-rtl-all includes ours' ls three.c.*r.rtlbe_{vregs,dom,ira,epilogue,final}
check "the dump of a replaced pass shows our result" grep -q 'reg.* x0' three.c.*r.reload
