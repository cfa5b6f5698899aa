#!/usr/bin/env bash
# With PREFIX/lib/rtlbe/bin in front of PATH, a build that knows nothing of rtlbe uses it.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
# shellcheck source=../rtlbe.dg/builds/inputs/installed.sh
source "$INPUTS/installed.sh"

PROJECT=$INPUTS/project
CROSS=$("$TARGET_CC" -dumpmachine)-
OURS=$PWD/home/lib/rtlbe/bin
PLAIN=$PATH:$(dirname "$(command -v "$TARGET_CC")")
PATH=$OURS:$OURS:$PLAIN
cp "$PROJECT/triangle.c" .

is_ours() { test "$(run_target "$1")" = 5050 && is_marked "$1"; }

with_make() {
    cp -r "$PROJECT" make
    make -C make CC="${CROSS}gcc" AR="${CROSS}gcc-ar" CFLAGS='-O2 -flto'
    is_ours make/main
}
check 'a prefix such as CROSS_COMPILE' with_make

with_cxx() {
    printf '#include <iostream>\nint main() { std::cout << 5050; }\n' >main.cc
    "${CROSS}c++" main.cc -o cxx
    is_ours ./cxx
}
check 'C++' with_cxx

with_cmake() {
    printf 'set(CMAKE_SYSTEM_NAME Linux)\nset(CMAKE_C_COMPILER %sgcc)\n' "$CROSS" >toolchain.cmake
    cmake -S "$PROJECT" -B cmake --toolchain "$PWD/toolchain.cmake"
    cmake --build cmake
    grep "^CMAKE_OBJCOPY:.*/${CROSS}objcopy$" cmake/CMakeCache.txt
    is_ours cmake/main
}
check "CMake's toolchain file" with_cmake

[[ $(uname -m) == aarch64 ]] || check "the host's compiler is not hidden" test ! -e "$OURS/gcc" -a ! -e "$OURS/cc"

installed_again() {
    TARGET_CC=${CROSS}gcc install_in home "$PLUGIN"
    timeout 60 "${CROSS}gcc" -c triangle.c
    is_marked triangle.o
}
check 'installed through itself, it does not call itself' installed_again

mkdir cached
ln -s "$(command -v ccache)" "cached/${CROSS}gcc"
# Compiles twice with the folders $1 in front of PATH, and prints what ccache did the second time.
twice() {
    rm -rf cache
    for _ in 1 2; do
        rm -f triangle.o outcome
        PATH=$1:$PLAIN CCACHE_DIR=$PWD/cache CCACHE_STATSLOG=outcome "${CROSS}gcc" -O2 -c triangle.c
        is_marked triangle.o
    done
    cat outcome
}
check_output 'in front of ccache' direct_cache_hit twice "$OURS:$PWD/cached"
check_output 'behind ccache' direct_cache_hit twice "$PWD/cached:$OURS"
check_output 'on both sides of ccache' direct_cache_hit twice "$OURS:$PWD/cached:$OURS"
