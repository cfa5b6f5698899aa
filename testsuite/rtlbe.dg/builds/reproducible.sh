#!/usr/bin/env bash
# The same input gives the same bytes, wherever it lies and wherever memory does.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# Compiles a copy of the tests in the new directory $1, with the flags that follow.
compile_in() {
    mkdir -p "$1"
    cp "$ROOT"/testsuite/{lib/pressure.h,rtlbe.dg/run/{calls,parts}.c} "$PLUGIN" "$1"
    cd "$1"
    PLUGIN=$PWD/rtlbe.so rtlbe_cc '' -g -ffile-prefix-map="$PWD=." "${@:2}" -c calls.c parts.c
}

# The second compile has its heap laid out, filled and collected differently.
same_twice() {
    (compile_in "first$1" "$1")
    (GLIBC_TUNABLES=glibc.malloc.perturb=90:glibc.malloc.mmap_threshold=4096 \
        compile_in "somewhere/else$1" "$1" --param ggc-min-expand=3 --param ggc-min-heapsize=0)
    cmp {first,somewhere/else}"$1"/calls.o
    cmp {first,somewhere/else}"$1"/parts.o
}
check 'at -O0' same_twice -O0
check 'at -O2' same_twice -O2
