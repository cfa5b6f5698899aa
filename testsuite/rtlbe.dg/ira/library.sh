#!/bin/bash
# alloc=PATH: a library that cannot be loaded, or whose answer is wrong, is an error that says why.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

build() { gcc -std=c11 -shared -fPIC -I "$ROOT/plugin/include" "$@"; }

# Without verify, so that only the check of answers can object.
compile() { stock_cc -fplugin="$PLUGIN" -fplugin-arg-rtlbe-alloc="$1" -O2 -S "$INPUTS/total.c"; }
wrong() { build "-D$1" "$INPUTS/wrong.c" -o "$1.so" && compile "./$1.so"; }

check_error "a missing library" 'cannot load the allocator: .*absent.so' compile ./absent.so
check_error "a library with no allocator" 'has no RA_DEFINE_ALLOCATOR' wrong NAMELESS
check_error "a later version" 'built for version [0-9]+ of the interface' wrong NEWER
check_error "an empty answer" "in .total.: the allocator 'wrong' is wrong" wrong SILENT
check_error "a misused helper" 'assign is given the interval [0-9]+, which does not' wrong MISUSE
check_error "giving up too soon" 'at i0: it finds no registers, though' wrong DEFEATIST
check_error "a wrong register names the instruction and the value" \
    'wrong at i[0-9]+ for %[0-9]+, which is r[0-9]+:DI.*: x9 does not hold' wrong CROWDED
check "and leaves no assembly" test ! -e total.s

build "$ROOT/plugin/tools/linear-scan.c" -o scan.so
check "a right library serves debug information and the record" \
    rtlbe_cc 'alloc=./scan.so record' -O2 -g -fcompare-debug -S "$INPUTS/total.c"
check "which names its variables" grep -q '"name": *"step"' total.rtlbe.json
