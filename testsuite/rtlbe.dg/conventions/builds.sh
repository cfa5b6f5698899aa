#!/usr/bin/env bash
# The conventions across objects, LTO, precompiled headers and options that take registers.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

library=$INPUTS/library.c program=$INPUTS/program.c

links_and_runs() {
    rtlbe_cc "$1" -O2 "${@:2}" -o program
    run_target ./program
}

rtlbe_cc conventions -O2 -c "$library" -o plain.o
for words in all=off all=shadow skip=main only=main; do
    check "the ABI is the same under $words" links_and_runs "conventions $words" "$program" plain.o
done

rtlbe_cc conventions -O2 -flto -c "$library" "$program" 2>/dev/null
check "LTO keeps the convention" links_and_runs conventions -flto library.o program.o
check "so does each of its partitions" \
    links_and_runs conventions -flto -flto-partition=max library.o program.o
check_error "a link without the argument fails" 'needs the plugin and .*-conventions' \
    rtlbe_cc '' -O2 -flto library.o program.o
check_error "so does one without the plugin" 'needs the plugin and .*-conventions' \
    stock_cc -O2 library.o program.o

rtlbe_cc conventions -O2 -flto -ffat-lto-objects -c "$library" "$program" 2>/dev/null
check "fat objects link without LTO" stock_cc -fno-lto library.o program.o

echo 'int main(void) { return 0; }' >ordinary.c
rtlbe_cc conventions -O2 -flto -c ordinary.c 2>/dev/null
check "an object that names no convention asks nothing of the link" stock_cc -flto ordinary.o

check_output "a definition is marked to be bound early" 'variant_pcs.weigh' \
    rtlbe_cc conventions -S "$library" -o -
echo '__attribute__((preserve_most)) void far(void) __asm__("named"); void *table[] = {far};' \
    >table.c
check_output "so is a function whose address alone is taken" 'variant_pcs.named' \
    rtlbe_cc conventions -O2 -S table.c -o -

echo 'enum { HAS = __has_attribute(preserve_none) };' >header.h
with_header() { rtlbe_cc "$1" -include header.h -Werror=invalid-pch -c ordinary.c; }
rtlbe_cc conventions header.h
check "a precompiled header serves with the same argument" with_header conventions
check_error "one made with the argument is refused without" 'header.h.gch' with_header ''
rtlbe_cc '' header.h
check_error "one made without is refused with" 'created without' with_header conventions

check_error "an argument cannot go in a reserved register" "x21.*reserved" \
    rtlbe_cc conventions -ffixed-x21 -c "$library"
echo '__attribute__((preserve_most)) void f(void) {}' >most.c
check_error "speculation tracking takes registers that preserve_most keeps" 'track-speculation' \
    rtlbe_cc conventions -mtrack-speculation -c most.c
echo '__attribute__((preserve_most)) void f(void) { volatile char a[60001]; a[0] = 0; }' >large.c
check_error "a large frame needs a spare register" 'too many registers are reserved' \
    rtlbe_cc conventions -ffixed-x{8,16,17,18} -c large.c

echo '__attribute__((preserve_none)) void f(void);
      __attribute__((target("general-regs-only"))) void g(void) { f(); }' >general.c
check_error "a caller without vector registers could not save them" 'cannot call a .*preserve_none' \
    rtlbe_cc conventions -c general.c
check "unless they are reserved" rtlbe_cc conventions -ffixed-v{8..15} -c general.c

if gcc_at_least 14; then
    for text in '__attribute__((preserve_none)) void f(void) __arm_streaming {}' \
        '__attribute__((preserve_most)) void f(void); void g(void) __arm_streaming { f(); }' \
        '__attribute__((preserve_none)) void f(void) __arm_streaming; void g(void) { f(); }'; do
        check_error "SME is refused in: $text" 'streaming mode or ZA' \
            rtlbe_cc conventions -march=armv9-a+sme -c -xc - <<<"$text"
    done
else
    skip "SME is refused"
fi
