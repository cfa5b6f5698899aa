#!/bin/bash
# rtlbe-bisect names a fault planted in one function of a program of several files.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

ulimit -c 0
for file in a b c; do
    for i in 1 2 3; do
        echo "int $file$i(int x) { return x + $i; }"
    done >$file.c
done
echo 'int a1(int), b2(int), c3(int); int main(void) { return a1(b2(c3(0))) != 6; }' >main.c

BUILD="$(basename "$TARGET_CC") -O2 a.c b.c c.c main.c"
TEST="$TARGET_RUN ./a.out"
planted() { with_fault epilogue-trap:b2 "$@"; }
bisect() { "$ROOT/scripts/rtlbe-bisect" "$@"; }
reproduce() {
    local arguments
    read -ra arguments < <(sed -n 's/^arguments: //p' verdict)
    planted "$TARGET_CC" "${arguments[@]}" -O2 a.c b.c c.c main.c
    ! run_target ./a.out
}

check_output 'the file' '^file: +b.c$' planted bisect "$BUILD" "$TEST"
cp output verdict
check 'the function' grep -E '^function: +b2$' verdict
check 'the pass' grep -E '^pass: +epilogue$' verdict
check 'the arguments reproduce it' reproduce

check_error 'no fault' 'passes with rtlbe' bisect "$BUILD" true
check_error 'a test that always fails' 'fails without rtlbe' bisect "$BUILD" false
check_error 'a test that hangs' 'fails without rtlbe' bisect --timeout 0.1 "$BUILD" 'sleep 60'
check_error 'a build that compiles nothing' 'must compile every file' bisect true true

# usage: blames NAME FILE FLAGS...   the fault is in the file among the flags that has b2
blames() {
    check_output "$1" "^file: +$2\$" planted bisect "$(basename "$TARGET_CC") ${*:3} rest.o" "$TEST"
}
stock_cc -r a.c c.c main.c -o rest.o
mkdir sub 'a, b'
cp b.c sub/b.txt
cp b.c sub/b.c
blames '-MT' b.c -MD -MT a.c b.c
blames '-x c' sub/b.txt -x c sub/b.txt -x none
blames '-save-temps' sub/b.c -save-temps sub/b.c
TMPDIR="$PWD/a, b" blames 'a comma in TMPDIR' b.c b.c
to_full_disk() { planted bisect "$(basename "$TARGET_CC") b.c rest.o" "$TEST" >/dev/full; }
check_error 'a full disk' '^error: No space left on device$' to_full_disk

# The build holds the pipe open for as long as it lives.
terminated() {
    mkfifo pipe
    TMPDIR="$PWD/a, b" "$ROOT/scripts/rtlbe-bisect" '(echo started; sleep 60) >pipe' true &
    exec 3<pipe
    read -r <&3
    kill $!
    timeout 30 cat <&3
    wait $! || rmdir 'a, b'
}
check 'terminated, it ends its build and clears up' terminated
