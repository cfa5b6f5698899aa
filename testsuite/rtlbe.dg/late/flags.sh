#!/usr/bin/env bash
# Each of GCC's flags turns our matching work off, and a level runs only what it runs in GCC.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

PYTHONPATH=$ROOT/testsuite /usr/bin/python3 -B -c \
    'from fuzzing.pointers import pointer_program; print(pointer_program(2))' >program.c
# The allocator `fast' leaves more to clean up.
changes() {
    for allocator in best fast; do
        rtlbe_cc "stats alloc=$allocator" "$@" -S program.c 2>&1 | grep -E '^ +[0-9]+  '
    done
}
lacks() {
    changes "${@:2}" >made
    ! grep -E "$1" made
}
changes -O2 -fschedule-insns >all

# usage: governs FLAG KINDS
governs() {
    if gcc_is 12; then # Another version may leave one kind nothing to do in this program.
        check "-O2 has $2" grep -qE "$2" all
    fi
    check "$1 has none" lacks "$2" -O2 -fschedule-insns "$1"
}
governs -fno-schedule-insns2 'region reordered'
governs -fno-schedule-insns 'with other registers'
governs -fno-reorder-blocks 'blocks reordered|tail copied'
governs -fno-peephole2 'pair|joined|neighbours'
governs -fno-ree 'extension'
governs -fno-cprop-registers '  copy '
governs -fno-auto-inc-dec 'write-back$|write-backs'
governs -fno-dce 'dead instruction'
check '-O1 neither pairs nor schedules' lacks 'pair|region' -O1
check '-Og makes no write-back either' lacks 'pair|region|made a.* write-back' -Og

instructions() {
    rtlbe_cc '' "$@" -c program.c
    "$(stock_cc -print-prog-name=objdump)" -d program.o
}
for level in -O1 -O2 -Os; do
    instructions $level >plain
    instructions $level -g >debug
    check "-g changes no instruction at $level" diff plain debug
done
rtlbe_cc dump=postreload -O2 -S program.c
check 'the dump has the model' grep -q '= load .x[0-9]*+' ./*.rtlbe_postreload
check 'and each change' grep -qx 'pair formed' ./*.rtlbe_postreload
