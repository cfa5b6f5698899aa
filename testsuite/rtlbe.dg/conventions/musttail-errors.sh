#!/usr/bin/env bash
# Each cause for which a marked call is an error, at the line of its `return`, at -O0 and at -O2.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# usage: compile LANGUAGE BEFORE RETURN AFTER FLAGS...      RETURN is on line 4.
compile() {
    printf '%s\n' 'long f(long); void use(void *);' "$2" '#pragma rtlbe musttail' "$3" "$4" >source
    rtlbe_cc conventions -x "$1" -S source "${@:5}"
}

# usage: refused NAME LANGUAGE PATTERN BEFORE RETURN AFTER FLAGS...
refused() {
    for level in -O0 -O2; do
        check_error "$1 in $2 at $level" "^source:4:.*error: cannot tail-call: .*$3" \
            compile "$2" "${@:4}" $level
    done
}

G='long g(long n) {'
NINE='long, long, long, long, long, long, long, long, long'
for language in c c++; do
    refused "more stack arguments" $language 'more stack arguments.*8 bytes against 0' \
        "long h($NINE); $G" 'return h(1, 2, 3, 4, 5, 6, 7, 8, 9);' '}'
    refused "a large argument" $language 'address of a copy' \
        "struct s { long a[4]; } s; long h(struct s); $G" 'return h(s);' '}'
    refused "a cleanup" $language 'cleanup must still run: .*use' \
        "$G __attribute__((cleanup(use))) int a;" 'return f(n);' '}'
    refused "a wider result" $language 'needs converting from .int. to .long int.' \
        "int h(void); $G" 'return h();' '}'
    refused "a floating result" $language 'needs converting' 'double g(long n) {' 'return f(n);' '}'
    refused "a callee that keeps less" $language 'conventions do not fit.*standard.*preserve_none' \
        "__attribute__((preserve_none)) long h(void); $G" 'return h();' '}'
    refused "a caller that keeps more" $language 'conventions do not fit.*vector.*standard' \
        "__attribute__((aarch64_vector_pcs)) $G" 'return f(n);' '}'
    refused "alloca" $language 'uses .*alloca' "$G use(__builtin_alloca(n));" 'return f(n);' '}'
    refused "a variable-length array" $language 'variable-length array' \
        "$G char a[n]; use(a);" 'return f(n);' '}'
    refused "setjmp" $language 'uses .*setjmp' \
        "int setjmp(void *) __attribute__((returns_twice)); $G setjmp(0);" 'return f(n);' '}'
    refused "a variadic caller" $language 'variadic' \
        'long g(long n, ...) { __builtin_va_list l; __builtin_va_start(l, n); use(&l);' 'return f(n);' '}'
    refused "an expression" $language 'not a call' "$G" 'return 1 + f(n);' '}'
    refused "a variable" $language 'not a call' "$G" 'return n;' '}'
    refused "a built-in" $language 'not a call' "$G" 'return __builtin_expect(n, 0);' '}'
    refused "no value" $language 'has no call' 'void g(void) {' 'return;' '}'
done

refused "a profiler" c 'profiler.*instrument-functions' \
    "$G" 'return f(n);' '}' -finstrument-functions
if gcc_at_least 15; then
    for sanitiser in thread address; do
        check "as with GCC's attribute, the $sanitiser sanitiser's exit code comes first" \
            compile c "$G int a; use(&a);" 'return f(n);' '}' -fsanitize=$sanitiser
    done
else
    refused "the thread sanitiser" c 'exit code of .-fsanitize=thread' \
        "$G" 'return f(n);' '}' -fsanitize=thread
    refused "the address sanitiser" c 'exit code of .-fsanitize=address' \
        "$G int a; use(&a);" 'return f(n);' '}' -fsanitize=address
fi
refused "a sanitiser's test of the result" c 'fsanitize' \
    'void *h(void); __attribute__((returns_nonnull)) void *g(void) {' 'return h();' '}' -fsanitize=returns-nonnull-attribute
refused "a sanitiser's test of a reference" c++ 'fsanitize' \
    'long *h(); long &g() {' 'return *h();' '}' -fsanitize=null
refused "an argument of variable size" c 'variable size' \
    'long h(); long g(long n, void *p) { struct s { char a[n]; };' 'return h(*(struct s *)p);' '}' \
    -std=gnu17
refused "a label that a nested function jumps to" c 'jump back' \
    "$G __label__ l; void h(void) { goto l; } use(h); l:;" 'return f(n);' '}'
refused "a transaction" c 'transaction' "$G __transaction_relaxed {" 'return f(n);' '} }' -fgnu-tm
refused "a nested function's use of the frame" c 'nested function' \
    "$G __attribute__((noipa)) long h(void) { return n; }" 'return h();' '}'
refused "a destructor" c++ 'destructor or cleanup must still run: .*~s' \
    "struct s { ~s(); }; $G s a;" 'return f(n);' '}'
refused "a temporary's destructor" c++ 'destructor' \
    "struct s { ~s(); long n; }; $G" 'return f(s().n);' '}'
refused "an argument with a copy constructor" c++ 'argument of type .s. must stay' \
    'struct s { s(const s &); }; long g(s a) {' 'return g(a);' '}'
refused "a conversion operator" c++ 'needs converting from .s.' \
    "struct s { operator long(); }; s h(); $G" 'return h();' '}'
refused "a converting constructor" c++ 'needs converting from .long int. to .s.' \
    'struct s { s(long); }; s g(long n) {' 'return f(n);' '}'
refused "a pointer to a second base" c++ 'needs converting from .d\*. to .b\*.' \
    'struct a { int x; }; struct b { int y; }; struct d : a, b {} *h(); b *g() {' 'return h();' '}'
refused "a try block" c++ 'may throw into a .try. block' \
    "$G try {" 'return f(n);' '} catch (...) { return 0; } }'
refused "noexcept" c++ 'may throw.*noexcept' 'long g(long n) noexcept {' 'return f(n);' '}'
refused "a template's instance" c++ 'needs converting' \
    'template <class T> T g(T n) {' 'return f(n);' '} template long g(long); template int g(int);'

for language in c c++; do
    for text in "$G|f(n);|return 0; }" "$G||}" "||" "$G if (n)|n++;|return f(n); }"; do
        IFS='|' read -ra lines <<<"$text|"
        check_error "no return follows in $language: $text" ':3:.*directly before a .return.'     \
            compile $language "${lines[@]}"
    done
    check_output "the address of a local gets a warning in $language" '^source:4:.*warning: .*address of .*local .a.' \
        compile $language 'void g(void) { int a[2];' 'return use(&a[1]);' '}'
    check "the address of a static gets none in $language" \
        compile $language 'void g(void) { static int a;' 'return use(&a);' '}' -Werror
done
if gcc_is 11; then
    check_error "GCC 11 needs braces in C" 'needs braces' \
        compile c "$G if (n)" 'return f(n);' 'return 0; }'
fi
check_error "the pragma takes no arguments" 'takes no arguments' \
    rtlbe_cc conventions -xc -S - <<<"$G _Pragma(\"rtlbe musttail 1\") return g(n); }"
check_error "a coroutine has no tail calls" 'directly before a .return.' \
    rtlbe_cxx conventions -std=c++20 -xc++ -S - <<'END'
#include <coroutine>
struct task {
    struct promise_type {
        task get_return_object();
        std::suspend_never initial_suspend(), final_suspend() noexcept;
        void return_value(int), unhandled_exception();
    };
};
int f();
task g() { __rtlbe_musttail co_return f(); }
END
