#!/usr/bin/env bash
# No linker's lazy binding costs an argument, whoever compiled the callee.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

ln -s "$(command -v ld.lld-19)" ld.lld
rtlbe_cc conventions -O2 -DLIB -fPIC -c "$INPUTS/lazy.c" -o ours.o
clang-19 --target=aarch64-linux-gnu -O2 -DLIB -fPIC -c "$INPUTS/lazy.c" -o clang.o

# usage: runs LINKER CALLEE FLAGS...
runs() {
    stock_cc -B. -fuse-ld="$1" -shared "$2.o" -o library.so
    rtlbe_cc conventions -B. -fuse-ld="$1" "${@:3}" "$INPUTS/lazy.c" ./library.so -Wl,-z,lazy
    run_target ./a.out
}
for linker in bfd gold lld; do
    if ! stock_cc -B. -fuse-ld=$linker -shared ours.o 2>/dev/null; then
        skip "$linker"
        continue
    fi
    for callee in ours clang; do
        for level in -O0 -O2; do
            check "$linker, $callee, $level" runs $linker $callee $level -fPIE -pie -DTABLE
            check "the same without PIE" runs $linker $callee $level -fno-pie -no-pie
        done
    done
done
check_error 'static data cannot avoid the stub of gold' 'preserve_none.*last.*needs.*-fPIE' \
    rtlbe_cc conventions -fuse-ld=gold -fno-pie -DTABLE -c "$INPUTS/lazy.c"

# usage: linked_apart LINKER CODE FLAGS...      the compile line does not name the linker
linked_apart() {
    stock_cc -B. -fuse-ld="$1" -shared clang.o -o library.so
    rtlbe_cc conventions -O2 "$2" -DTABLE -c "$INPUTS/lazy.c" -o table.o
    stock_cc -B. -fuse-ld="$1" -no-pie table.o ./library.so -Wl,-z,lazy "${@:3}"
    run_target ./a.out
}
for code in -fno-pie -fPIE; do
    check "static data with $code and bfd" linked_apart bfd $code
    check "static data with $code and lld" linked_apart lld $code
    if stock_cc -fuse-ld=gold -shared ours.o 2>/dev/null; then
        check_error "static data with $code and gold stops the program" \
            'preserve_none.*bound lazily.*-z now' linked_apart gold $code
        check 'and -z now mends that' linked_apart gold $code -Wl,-z,now
    fi
done
