#!/usr/bin/env bash
# Each check fails on a GCC that breaks what the named functions of gcc/internals/ assume.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

cat >f.c <<'END'
long g(long *);
long f(long n)
{
    long local = n, sum = 0;
    asm volatile("// serial %=" ::);
    for (long i = 0; i < n; i++)
        sum += g(&local);
    asm volatile("// serial %=" ::);
    return sum;
}
long h(long n) { asm volatile("// serial %=" ::); return n < 0 ? g(&n) : 0; }
END
echo 'int next(int a) { return a < 0 ? 0 : a + 1; }' >next.c
g++ -fno-rtti -shared -fPIC -isystem "$("$TARGET_CC" -print-file-name=plugin)/include" \
    "$ROOT/testsuite/rtlbe.dg/unoptimised/inputs/onlooker.cc" -o onlooker.so
dataflow() { bare_cc -fplugin=./onlooker.so -S next.c "$@"; }

same_as_stock() {
    stock_cc -S "${@:2}" -o stock.s
    rtlbe_cc "$1" -S "${@:2}" -o ours.s
    diff stock.s ours.s
}

in_order() {
    rtlbe_cc '' -O2 -S f.c -fdump-passes 2>&1 |
        grep -oE 'rtl-(rtlbe_[a-z]+|vregs|ira|reload|final)\b' | xargs
}
check_output 'find_pass, splice_pass, move_pass_up' \
    'vregs rtl-rtlbe_vregs .*rtl-ira rtl-rtlbe_ira rtl-reload .*rtl-final rtl-rtlbe_final' in_order
check_output 'make_dataflow_freeable: none is needed without optimisation' '^none$' dataflow
check_output 'is_pass_of_gcc' '^dataflow$' dataflow -fplugin-arg-onlooker-pass
check_output 'has_onlookers' '^dataflow$' dataflow -fplugin-arg-onlooker-watch
check_output 'is_dumped' '^dataflow$' dataflow -fdump-rtl-jump
check_output 'option_arguments' '^dataflow$' dataflow -fenable-rtl-jump2
check_output 'start_dataflow, end_dataflow' '^dataflow$' dataflow -mtrack-speculation

rtlbe_cc 'dump=ira-slim record' -O2 -S f.c
check 'enable_dump' grep -E '^ +[0-9]+: x[0-9]+:DI=' f.c.*.rtlbe_ira
check 'option_texts' grep -F '"-O2"' f.rtlbe.json

shadowed() {
    stock_cc -O2 -S f.c -fdump-rtl-reload=stock.dump
    rtlbe_cc all=shadow -O2 -S f.c -fdump-rtl-reload=shadow.dump
    test "$(grep -c '^;; Function' stock.dump)" = "$(grep -c '^;; Function' shadow.dump)"
}
check 'keep_only_dumps' shadowed
check_output 'wants_missed_remarks, write_as_remarks' 'missed: .*spilled' rtlbe_cc all=shadow -O2 \
    -S "$ROOT/testsuite/rtlbe.dg/remarks/asm-clobber.c" -fopt-info-missed
check_output 'intercept_errors, exchange_warning_policy' 'warning: .*failed in ira .*seeded error' \
    with_fault ira-error:h bare_cc -fplugin-arg-rtlbe-all=shadow -Werror -O2 -S f.c

no_path() {
    "$TARGET_CC" -fplugin="$PLUGIN" -g -grecord-gcc-switches -S next.c
    grep -F rtlbe next.s && ! grep -F "$PLUGIN" next.s
}
check 'forget_plugin_path' no_path

reminder() { bare_cc -flto -fplugin-arg-rtlbe-strict "$@" next.c 2>&1 | grep -c 'link line' || true; }
check 'has_driver, driver_has' test "$(reminder -c) $(reminder -shared)" = '1 0'

frame_base() {
    "$1" "${@:2}" -O2 -g -fomit-frame-pointer -c f.c -o f.o
    readelf --debug-dump=info f.o | grep -A 8 ': local$' | grep -o 'DW_OP_fbreg: .*'
}
check_output 'publish_eliminations' 'fbreg: -[0-9]+' frame_base rtlbe_cc ''
uses_frame_pointer() { rtlbe_cc '' -O2 "$1" -S f.c -o - | grep -c 'mov.x29, sp\|add.x29, sp' || true; }
check 'choose_frame_pointer' test \
    "$(uses_frame_pointer -fomit-frame-pointer)" = 0 -a "$(uses_frame_pointer -fno-omit-frame-pointer)" -gt 0
body_of_h() { "$@" -O2 -S f.c -o - | sed -n '/^h:/,/size.h,/p' | grep -v serial | sed 's/\.L[A-Z]*[0-9]*//'; }
check 'restore_gcc_allocator' diff <(body_of_h stock_cc) <(body_of_h rtlbe_cc skip=h)
check 'estimate_real_insns' rtlbe_cc '' -O2 -g --param min-nondebug-insn-uid=10000 -S f.c

check 'capture_assembly' same_as_stock 'all=off final=replace record' -O2 -g f.c
check 'serial_count_element, serial_number, hand_serial_count_to_gcc' \
    same_as_stock 'all=off final=replace skip=h' -O2 f.c

# A test of the sign cannot jump this far in its short form.
echo "void far(int a) { if (a < 0) {$(printf ' a++;%.0s' {1..2800}) } }" >far.c
check 'set_current_address' same_as_stock 'all=off final=replace' far.c
without_shortcuts() {
    bare_cc -S next.c -o short.s
    bare_cc -S next.c -o long.s -fdump-rtl-dfinish=/dev/null
    diff long.s short.s
}
check 'shorten_branches_among' without_shortcuts

rtlbe_cc conventions -O2 "$ROOT/testsuite/rtlbe.dg/conventions/aliasing.c" -o alias
check 'set_incoming_alias_bases' run_target ./alias
check 'set_save_offset' rtlbe_cc '' -O2 -S "$ROOT/testsuite/rtlbe.dg/frame/separate-saves.c" \
    -I "$ROOT/testsuite/lib"
rtlbe_cc postreload=off -O1 "$ROOT/testsuite/rtlbe.dg/legalise/base-not-clobbered.c" -o base
check 'protect_asm_addresses' run_target ./base

unchecked() {
    grep -oP '^\w[^(/]*?\b\K\w+(?=\()' "$ROOT/plugin/gcc/internals/internals.h" |
        while read -r name; do grep -qw "$name" "$0" || echo "$name"; done
}
check 'every function has a check' test -z "$(unchecked)"
