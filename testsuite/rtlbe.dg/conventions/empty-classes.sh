#!/usr/bin/env bash
# An empty class is refused exactly where Clang 19 and Clang 22 differ, if other objects can see it.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

NONE='__attribute__((preserve_none))'
nine=$(printf 'long, %.0s' {1..9})
by_clang() { "$1" --target=aarch64-linux-gnu -O2 -fno-ident -S f.cc -o - | grep -P '^\t[a-z]'; }

differing=0
for parameters in 'tag, long a' 'long a, tag' 'tag, char a' 'tag, double a' "$nine tag, long a" \
    "$nine wide, long a" 'wide, long a' 'holder, long a' 'long, tag, tag, short a'; do
    echo "struct tag {}; struct alignas(16) wide {}; struct holder { tag member; };
          extern \"C\" $NONE long f($parameters) { return (long)a; }" >f.cc
    if [[ $(by_clang clang-19) == "$(by_clang clang-22)" ]]; then
        check "($parameters) is accepted" rtlbe_cxx conventions -c f.cc
        continue
    fi
    differing=$((differing + 1))
    check_error "($parameters) is refused" 'preserve_none.*empty class' rtlbe_cxx conventions -c f.cc
done
check 'some differ, and some do not' test $differing -gt 0 -a $differing -lt 9

compiles() { rtlbe_cxx conventions -c -xc++ - <<<"$1"; }
check 'a static function is free to take one' \
    compiles "struct tag {}; static $NONE long f(tag, long a) { return a; } long g() { return f({}, 1); }"
check 'so is one whose class has no linkage' \
    compiles "namespace { struct tag {}; } long g(void *f) { return (($NONE long (*)(tag, long))f)({}, 1); }"
check_error 'a call through a pointer is not' 'preserve_none.*empty class' \
    compiles "struct tag {}; long g($NONE long (*f)(tag, long)) { return f({}, 1); }"
