#!/bin/bash
# rtlbe-diff orders functions by their difference, and ignores label numbers and annotations.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# usage: emit NAME LINE...
emit() {
    printf '\t.type\t%s, %%function\n%s:\n' "$1" "$1"
    printf '\t%s\n' "${@:2}" ".size $1, .-$1"
}
side_by_side() { "$ROOT/scripts/rtlbe-diff" "$@"; }

{
    emit same .L7: .LVL3: '.loc 1 2 3' 'b .L7 // comment'
    emit slightly 'mov x0, 1' ret
    emit widely 'mov x0, 1' 'mov x1, 2' nop ret
} >f.s
{
    emit same .L52: 'b .L52'
    emit slightly 'mov x0, 1' nop ret
    emit widely 'mov x2, 1' 'mov x3, 2' ret
} >f.rtlbe.s
cat >expected <<'END'
widely: 3 lines differ; 4 instructions from GCC, 3 from rtlbe
    mov x0, 1  |      mov x2, 1
    mov x1, 2  |      mov x3, 2
    nop        <
    ret               ret

slightly: 1 lines differ; 2 instructions from GCC, 3 from rtlbe
    mov x0, 1         mov x0, 1
               >      nop
    ret               ret

2 of 3 functions differ
END

check 'two files' diff expected <(side_by_side f.s f.rtlbe.s)
check 'the side file is found' diff expected <(side_by_side f.s)
check_output '--function' '^0 of 1 functions differ' side_by_side --function 's?me' f.s
check_output 'colour on a terminal' $'\e\\[32m +nop' \
    python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$ROOT/scripts/rtlbe-diff" f.s
check_output 'a source file' '^[0-3] of 3 functions differ' side_by_side --summary "$INPUTS/mix.c" -O2
check_error 'a missing file' 'error: absent.s: No such file' side_by_side absent.s
touch empty.c empty.s
check_error 'an empty source' '^error: empty.c defines no function' side_by_side empty.c
check_error 'an empty assembly file' '^error: empty.s is empty' side_by_side f.s empty.s
check_error '-flto' 'mix.c gives no code under -flto' side_by_side "$INPUTS/mix.c" -O2 -flto
check_error '-E' 'mix.c gives no assembly' side_by_side "$INPUTS/mix.c" -E
