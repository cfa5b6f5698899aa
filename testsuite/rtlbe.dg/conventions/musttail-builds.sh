#!/usr/bin/env bash
# A marked call stays a tail call however the program is built, or the build fails and says why.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

source=$INPUTS/lost_tail_call.c

# Without its tail calls the program overflows its stack.
prints_zero() {
    rtlbe_cxx "$1" "${@:2}" -o program
    [[ $(run_target ./program) == 0 ]]
}

for language in c c++; do
    for level in -O0 -Og -O1 -O2 -Os; do
        for lto in -fno-lto -flto; do
            check "in $language at $level $lto" \
                prints_zero conventions $level $lto -x $language "$source"
        done
    done
done
for words in all=off all=shadow ira=off epilogue=off alloc=fast skip=op_get; do
    check "under $words" prints_zero "conventions $words" -O1 -xc "$source"
done
for flags in -fno-optimize-sibling-calls -fstack-protector-all -pg -fsanitize=undefined -g3 -fdump-tree-all; do
    check "with $flags" prints_zero conventions -O2 $flags -fsanitize-undefined-trap-on-error -xc "$source"
done
check "on a big-endian target" rtlbe_cc conventions -mbig-endian -S -xc - <<<'
    struct s { short a[2]; } f(void); struct s g(void) { __rtlbe_musttail return f(); }'

rtlbe_cc conventions -O2 -flto -c "$source" -o lto.o 2>/dev/null
check "in each partition of a link" prints_zero conventions -flto -flto-partition=max lto.o
echo 'int f(int); int main(int n) { __rtlbe_musttail return f(n); }' >standard.c
echo '__attribute__((noipa)) int f(int n) { return 0; }' >callee.c
rtlbe_cc conventions -O2 -flto -c standard.c callee.c 2>/dev/null
check_error "a link without the plugin fails" 'musttail.*needs the plugin' \
    stock_cc -flto standard.o callee.o
check_error "so does one without the argument" 'musttail.*needs the plugin' \
    rtlbe_cc '' -flto standard.o callee.o

check_error "without the argument the pragma is an error" 'needs .-fplugin-arg-rtlbe-conventions' \
    rtlbe_cc '' -xc -S - <<<'void f(void) { _Pragma("rtlbe musttail") return f(); }'
check "and the macro is not defined" rtlbe_cc '' -xc -S - <<<'int __rtlbe_musttail;'

cat >macros.c <<'END'
#include <stdio.h>
#define SAME(statement) statement
#define musttail unrelated
long f(long n) { SAME(if (!n) return 0; __rtlbe_musttail return f(n - 1);) }
int main(void) { printf("%ld\n", f(2000000)); }
END
for language in c c++; do
    kind=cpp-output
    [[ $language == c ]] || kind=c++-cpp-output
    for only in -fno-directives-only -fdirectives-only; do
        rtlbe_cc conventions -x $language -E $only macros.c -o preprocessed
        check "after preprocessing $language with $only" \
            prints_zero conventions $only -x $kind preprocessed
    done
done
CCACHE_DIR=$PWD/cache CCACHE_NOCPP2=1 ccache "$TARGET_CC" -fplugin="$PLUGIN" \
    -fplugin-arg-rtlbe-conventions -c macros.c -o cached.o
check "through ccache, which compiles the preprocessed text" prints_zero conventions cached.o
rtlbe_cc conventions -E macros.c -o macros.i
check_error "preprocessed text needs the argument too" 'needs .-fplugin-arg-rtlbe-conventions' \
    rtlbe_cc '' -S macros.i

cat >header.hh <<'END'
#include <stdio.h>
template <class T> T in_template(T n);
inline long in_header(long n) { if (!n) return 0; __rtlbe_musttail return in_template(n); }
template <class T> T in_template(T n) { __rtlbe_musttail return in_header(n - 1); }
END
cat >user.cc <<'END'
long g(long n) { __rtlbe_musttail return in_header(n); }
int main() { printf("%ld\n", g(2000000)); }
END
rtlbe_cxx conventions header.hh
echo '#error the precompiled header was not used' >header.hh
check "from a precompiled header" prints_zero conventions -include header.hh user.cc

# Each return is counted, though the counter's code stood after the call.  GCC 15 puts none there.
returned=100
! gcc_at_least 15 || returned=0
counts_returns() {
    rm -f ./*.gcda
    rtlbe_cc conventions --coverage "$@" -c "$source" -o counted.o
    prints_zero conventions --coverage counted.o
    "$(sed -E 's/gcc(-[0-9]+)?$/gcov\1/' <<<"$TARGET_CC")" --branch-probabilities --stdout counted.o |
        grep 'function op_get called 2000000 returned '"$returned%"
    rtlbe_cc conventions -fprofile-use -Werror=missing-profile "$1" -c "$source" -o counted.o
    prints_zero conventions counted.o
}
check "with a profile's counters at -O0" counts_returns -O0
check "with them at -O2" counts_returns -O2
check "with atomic ones" counts_returns -O2 -fprofile-update=atomic

check_error "verify finds a call that returns" 'fails verification in .op_get.: it is a call that' \
    with_fault tail-call-returns:op_get rtlbe_cc conventions -O2 -S "$source"
check_error "and one that is direct, under all=off" 'fails verification in .f.: it is a call that' \
    with_fault tail-call-returns rtlbe_cc 'conventions all=off' -S macros.c
check_error "verify finds dropped code" 'fails verification in .op_get.: it drops code' \
    with_fault tail-call-drops:op_get rtlbe_cc conventions -O2 -S "$source"
