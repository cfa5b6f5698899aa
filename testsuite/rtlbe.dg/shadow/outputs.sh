#!/bin/bash
# Under shadow everything that GCC writes is the real run's, however the compiler is driven.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

MIX=$INPUTS/mix.c

# Compiles with and without shadow, each in a directory of its own, and compares all that is left
# but our own dumps and remarks.
same_but_for_side_file() {
    rm -rf ours stock work
    mkdir work
    (cd work && rtlbe_cc all=shadow -frandom-seed=1 "$@" >printed 2>complaints)
    mv work ours
    mkdir work
    (cd work && stock_cc -frandom-seed=1 "$@" >printed 2>complaints)
    mv work stock
    test -s ours/mix.rtlbe.s
    diff -r --exclude='*.rtlbe.s' --exclude='*.rtlbe_*' -I '\(missed\|optimized\): rtlbe: ' ours stock
}

side_file_runs() {
    stock_cc "$1" -o program
    run_target ./program
}

check '-c -g' same_but_for_side_file -O2 -g -c "$MIX"
check 'the side file runs' side_file_runs ours/mix.rtlbe.s
check '-O0 -pipe' same_but_for_side_file -pipe -c "$MIX"
check '-S -o -' same_but_for_side_file -O2 -S -o - "$MIX"
check '-save-temps' same_but_for_side_file -O2 -save-temps -c "$MIX"
check '.su, .ci, .gcno and dependencies' \
    same_but_for_side_file -O2 -fstack-usage -fcallgraph-info -ftest-coverage -MD -c "$MIX"
check 'dumps and remarks' same_but_for_side_file -O2 -fdump-noaddr -fdump-unnumbered \
    -fdump-rtl-{ira,final,sched2} -fdump-tree-optimized -fdump-final-insns=insns -fopt-info-all=remarks -c "$MIX"
check 'diagnostics come once' same_but_for_side_file -O2 -Wframe-larger-than=1 -Wstack-usage=1 -c "$MIX"
check 'there were diagnostics' grep -q 'warning: stack usage' ours/complaints
check '-fcompare-debug' rtlbe_cc all=shadow -O2 -fcompare-debug -c "$MIX"

# A warning from the front end opens the source, which both processes then read for comments.
{ echo '#warning early' && printf '/* %04000d */\n' 1 2 3 4 5 6 7 8 && cat "$MIX"; } >padded.c
rtlbe_cc 'all=off final=shadow' -O2 -fverbose-asm -S padded.c 2>/dev/null
check '-fverbose-asm' cmp padded.s padded.rtlbe.s

mkdir out
rtlbe_cc all=shadow -c "$MIX" -o out/renamed.o
check 'the side file goes with the object' test -s out/renamed.rtlbe.s
rtlbe_cc all=shadow -c -xc - -o piped.o <"$MIX"
check 'source from standard input' side_file_runs piped.rtlbe.s
echo 'int datum = 1;' >data.c
rtlbe_cc all=shadow -S data.c
check 'a file with no function' cmp data.s data.rtlbe.s

rtlbe_cc all=shadow -O2 -flto "$MIX" -o linked
stock_cc -O2 -flto "$MIX" -o linked-by-stock
check '-flto gives the stock program' cmp linked linked-by-stock
check '-flto gives a side file at link time' side_file_runs linked.ltrans0.ltrans.rtlbe.s

printf '.PHONY: all\nall: a.o b.o c.o d.o\n%%.o:\n\t+%s -fplugin=%s -fplugin-arg-rtlbe-all=shadow -O2 -c %s -o $@\n' \
    "$TARGET_CC" "$PLUGIN" "$MIX" >Makefile
MAKEFLAGS='' make -s -j4
check 'make -j' diff --from-file {a,b,c,d}.rtlbe.s

rtlbe_cc 'vregs=shadow dump=vregs,final' -O2 -S "$MIX"
for pass in vregs final; do
    check_output "the $pass dump has each function once" '^3$' grep -c '^;; Function' mix.c.*.rtlbe_$pass
done

check_output 'final alone is compared' '^final +shadow +3 .* 3 compared, 0 mismatches' \
    rtlbe_cc 'stats ira=off final=shadow' -O2 -S "$MIX"
check_output 'final is not compared on other code' '^final +shadow .* not compared' \
    rtlbe_cc 'stats all=shadow' -O2 -S "$MIX"
cp output table
for side in GCC rtlbe; do
    check "stats has the code of $side" grep -E "^epilogue +$side( +[1-9][0-9]*){5} " table
done
