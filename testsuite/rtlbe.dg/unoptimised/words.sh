#!/usr/bin/env bash
# Instructions that are written as numbers give the object that their text gives, and no file that
# a person or another tool reads has them.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

same_object() {
    local compiler=$1 flags
    read -ra flags <<<"-O0 -w -c -frandom-seed=1 $3"
    with_plugin "$compiler" '' "${flags[@]}" "$2" -o words.o
    with_plugin "$compiler" '' "${flags[@]}" "$2" -o text.o -Wa,--fatal-warnings
    cmp words.o text.o
}
for flags in '' -g '-g3 -fPIC -fomit-frame-pointer -ffunction-sections' '-g -mbig-endian' \
    '-g -gno-as-loc-support -fno-dwarf2-cfi-asm -mbranch-protection=standard' \
    '-g -fvar-tracking -gvariable-location-views'; do
    check "C with [$flags]" same_object "$TARGET_CC" "$INPUTS/kinds.c" "$flags"
    check "C++ with [$flags]" same_object "$TARGET_CXX" "$INPUTS/kinds.cc" "$flags"
done

# Prints how many words the compiler proper writes for the file $1, when it is told that the
# driver's options were $2.  $3 holds plugin arguments.
words() {
    local arguments
    read -ra arguments <<<"strict ${3:-}"
    COLLECT_GCC_OPTIONS=$2 "$("$TARGET_CC" -print-prog-name=cc1)" -quiet -nostdinc \
        -fplugin="$PLUGIN" "${arguments[@]/#/-fplugin-arg-rtlbe-}" "$1" -o - "${@:4}" >written.s
    grep -c '\.inst' written.s || true
}
echo 'int next(int a) { return a + 1; }' >next.c
check_output 'a file for the assembler has words' '^[1-9]' words next.c "'-c'"
for option in -S -save-temps=obj -Btools; do
    check_output "none under $option" '^0$' words next.c "'-c' '$option'"
done
check_output 'none from final alone' '^0$' words next.c "'-c'" 'all=off final=replace'
check_output 'none in optimised code' '^0$' words next.c "'-c'" '' -O1
check_output 'a listing has the text' 'ldr\sw0' rtlbe_cc '' -c -Wa,-al next.c

for fault in word access; do
    check_error "verify sees a wrong $fault" 'final fails verification.*the word 0x[0-9a-f]+ is not' \
        with_fault final-wrong-$fault rtlbe_cc '' -c next.c
done

macro='".macro ret\n brk 7\n .endm"'
{ echo "asm($macro);" && cat next.c; } >outside.c
{ echo "void first(void) { asm($macro); }" && cat next.c; } >inside.c
for source in outside.c inside.c; do
    check "a macro $source keeps its effect" same_object "$TARGET_CC" $source ''
done

gcc -std=c11 -I"$ROOT/plugin" "$INPUTS/lines.c" "$ROOT/plugin/core/asm/encode.c" -o lines
./lines text >text.s
./lines words >words.s
assembled_alike() {
    stock_cc -Wa,--fatal-warnings -c text.s words.s
    cmp text.o words.o
    (($(wc -l <text.s) > 5000))
}
check 'the assembler agrees on every line that is encoded, of all forms' assembled_alike
