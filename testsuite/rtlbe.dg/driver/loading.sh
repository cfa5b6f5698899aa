#!/bin/bash
# The plugin loads into every front end, refuses other compilers, and stays out of the way when no
# code is generated.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

# Runs the compiler in an empty directory, which then becomes $1, and leaves there
# what it printed and its status.
record() {
    mkdir work
    (cd work && { "${@:2}" >printed 2>&1 && echo 0 || echo "$?"; } >status)
    mv work "$1"
}

same_as_stock() {
    rm -rf ours stock
    record ours rtlbe_cc "$1" "${@:2}"
    record stock stock_cc "${@:2}"
    diff -r ours stock
}

: >empty.c
printf 'int f(void) { return 1; }\nint g(void) { return missing; }\n' >wrong.c
for mode in replace shadow; do
    check "$mode: -E" same_as_stock "all=$mode" -E "$INPUTS/three.c"
    check "$mode: -fsyntax-only" same_as_stock "all=$mode" -fsyntax-only "$INPUTS/three.c"
    check "$mode: a file with errors" same_as_stock "all=$mode" -c ../wrong.c
done
check 'an empty file' same_as_stock '' -c ../empty.c
check 'all=off' same_as_stock all=off -O2 -g -c "$INPUTS/three.c"

echo 'int first(int); int main(void) { return first(-1); }' >main.c
check_output 'lto1' '^final +replace +1 ' rtlbe_cc stats -O2 -flto main.c "$INPUTS/three.c"
check 'what lto1 made runs' run_target ./a.out

# The host's own compiler is for another target, unless this is an AArch64 machine.
if [[ $(gcc -dumpmachine) != aarch64* ]]; then
    check_error 'another target' \
        "built for GCC .* for aarch64.*, but is loaded into GCC .* for $(gcc -dumpmachine); to rebuild it, run .make TARGET_CC=" \
        gcc -fplugin="$PLUGIN" -S empty.c
fi

# A copy of the plugin that remembers another version stands for one built elsewhere.
python3 - "$PLUGIN" "$("$TARGET_CC" -dumpfullversion)" <<'PYTHON'
import pathlib, sys
image, version = pathlib.Path(sys.argv[1]).read_bytes(), sys.argv[2].encode() + b"\0"
pathlib.Path("rtlbe.so").write_bytes(image.replace(version, b"9" + version[1:]))
PYTHON
check_error 'another version' "built for GCC 9.*, but is loaded into GCC .*make TARGET_CC=[^ ]*gcc" \
    "$TARGET_CC" -fplugin=./rtlbe.so -S empty.c
