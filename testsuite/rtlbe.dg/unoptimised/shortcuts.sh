#!/usr/bin/env bash
# Leaving out GCC's idle passes changes no assembly, and stops when anything asks for them.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# Without verify, under which the passes run after all.
quick() { "$1" -fplugin="$PLUGIN" -fplugin-arg-rtlbe-strict -gno-record-gcc-switches -w "${@:2}"; }

# Any dump of an RTL pass turns the shortcuts off.
same_text() {
    local compiler=$1 source=$2 flags
    read -ra flags <<<"-O0 -S -frandom-seed=1 $3"
    quick "$compiler" "${flags[@]}" "$source" -o long.s -fdump-rtl-dfinish=/dev/null
    quick "$compiler" "${flags[@]}" "$source" -o short.s
    quick "$compiler" "${flags[@]}" "$source" -o verified.s -fplugin-arg-rtlbe-verify
    diff long.s short.s
    # The checkers use up numbers of insns, which comments show.
    diff <(sed 's|//.*||' long.s) <(sed 's|//.*||' verified.s)
}

for flags in '' '-g -fPIC -fomit-frame-pointer' '-g -fvar-tracking -gvariable-location-views' \
    '-g -dA' '-dp -fverbose-asm' '-pg -fstack-protector-all -fstack-clash-protection -Wclobbered' \
    '-mbranch-protection=standard -mno-outline-atomics -mharden-sls=all -mfix-cortex-a53-835769' \
    -mtrack-speculation -fzero-call-used-regs=used '-fcrossjumping -fthread-jumps' \
    '-falign-labels=16 -falign-functions=64 -flimit-function-alignment' \
    '-fnon-call-exceptions -fexceptions -fsanitize=address -fcompare-debug' \
    '-mbig-endian -march=armv8.2-a+sve -mcmodel=tiny -ffixed-x22 -fcall-saved-x9'; do
    check "C with [$flags]" same_text "$TARGET_CC" "$INPUTS/kinds.c" "$flags"
    check "C++ with [$flags]" same_text "$TARGET_CXX" "$INPUTS/kinds.cc" "$flags"
done

# A test of the sign that jumps over COUNT statements of three instructions each.
far_branch() {
    echo "void far(int a) { if (a < 0) {$(printf ' a++;%.0s' $(seq "$1")) } }" >far.c
    same_text "$TARGET_CC" far.c ''
    stock_cc -c short.s
}
for count in 2040 2729 2732; do
    check "a branch over $count statements" far_branch $count
done

g++ -fno-rtti -shared -fPIC -isystem "$("$TARGET_CC" -print-file-name=plugin)/include" \
    "$INPUTS/onlooker.cc" -o onlooker.so
echo 'int next(int a) { return a < 0 ? 0 : a + 1; }' >next.c
seen() { quick "$TARGET_CC" -fplugin=./onlooker.so -S next.c "$@"; }
check_output 'an unoptimised function has no dataflow' '^none$' seen -O0 -g
for mode in off shadow; do
    check_output "nor under dom=$mode, as dom changes no code" '^none$' seen -fplugin-arg-rtlbe-dom=$mode
done
for flag in -O1 -fdump-rtl-jump -fenable-rtl-jump2 -mtrack-speculation -fzero-call-used-regs=all \
    -fplugin-arg-onlooker-{pass,watch,open} -fplugin-arg-rtlbe-{dump=ira,skip=next} \
    -fplugin-arg-rtlbe-{vregs,ira,epilogue,final}={off,shadow}; do
    check_output "but has it under $flag" '^dataflow$' seen "$flag"
done
check_output 'and when another plugin has the last word at the gates' '^dataflow$' \
    stock_cc -fplugin=./onlooker.so -fplugin="$PLUGIN" -S next.c

seeded() { with_fault "$1" rtlbe_cc '' -O0 -w -S "$INPUTS/kinds.c"; }
check_error 'verify sees a pass that was not idle' 'shortcut past .split[15]. fails verification' \
    seeded final-unsplit
check_error 'and a register that was not marked' 'shortcut past .no-opt dfinit. fails' \
    seeded ira-unmarked
