#!/usr/bin/env bash
# The recipes of docs/building.md work, and configure's probes answer as they do without the plugin.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
unset MAKEFLAGS

RTLBE="-fplugin=$PLUGIN -fplugin-arg-rtlbe-strict -fplugin-arg-rtlbe-record"

# The program in the directory $1 runs, and the plugin compiled it.
is_ours() {
    test "$(run_target "$1/main")" = 5050
    grep -rl --include='*.rtlbe.json' '"triangle"' "$1"
}

with_make() {
    cp -r "$INPUTS/project" "$1"
    make -C "$1" CC="$TARGET_CC" CFLAGS="$2 $RTLBE" LDFLAGS="$RTLBE"
    is_ours "$1"
}
check 'Make' with_make plain -O2
check 'Make, with -flto' with_make whole '-O2 -flto'

configure() {
    mkdir "$1"
    env -C "$1" ../source/configure --host=aarch64-linux-gnu CC="$TARGET_CC" CFLAGS="$2"
}
with_autoconf() {
    cp -r "$INPUTS/project" source
    (cd source && autoheader && autoconf)
    configure stock -O2
    configure ours "-O2 $RTLBE"
    make -C ours
    is_ours ours
}
check 'Autoconf' with_autoconf
check 'its probes agree' diff stock/config.h ours/config.h
check_output 'one of asm succeeds' 'define HAVE_ADD 1' cat ours/config.h
check_output 'and two fail' '^2$' grep -cE 'undef HAVE_(WIDE_IMMEDIATE|MODIFIER)' ours/config.h

with_cmake() {
    cmake -S "$INPUTS/project" -B cmake -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_COMPILER="$TARGET_CC" -DCMAKE_C_FLAGS="$RTLBE" \
        -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
    cmake --build cmake
    is_ours cmake
}
check 'CMake, with link-time optimisation' with_cmake
