#!/usr/bin/env bash
# CC=rtlbe-gcc is the whole recipe, and the mark in the binary shows that it worked.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
# shellcheck source=../rtlbe.dg/builds/inputs/installed.sh
source "$INPUTS/installed.sh"

PROJECT=$INPUTS/project
cp "$PROJECT/triangle.c" .

# The compile with the flags given is marked if $1 is is_marked.
compile() { rtlbe-gcc "${@:2}" -c triangle.c && "$1" triangle.o; }
check 'our allocator leaves its mark' compile is_marked
check 'whoever writes the assembly' compile is_marked -fplugin-arg-rtlbe-final=off
for argument in ira=off all=shadow skip=triangle; do
    check "and none under $argument" compile is_unmarked "-fplugin-arg-rtlbe-$argument"
done
check 'nor before the link under -flto' compile is_unmarked -flto
rtlbe-gcc -fno-ident -S triangle.c
check 'nor under -fno-ident' test "$(grep -c '\.ident' triangle.s)" = 0

same_bytes() {
    stock_cc -grecord-gcc-switches -fplugin="$PLUGIN" -g -O2 -c triangle.c -o expected.o
    "$@" -grecord-gcc-switches -g -O2 -c triangle.c
    cmp expected.o triangle.o
}
check "it gives the flag's bytes, wherever the plugin lies" same_bytes rtlbe-gcc
check 'it needs no environment but for binutils' same_bytes env -i PATH=/usr/bin home/bin/rtlbe-gcc
check 'it takes a plugin that the command names' same_bytes rtlbe-gcc -fplugin="$PLUGIN"
check 'it preprocesses as GCC does' diff <(stock_cc -E triangle.c) <(rtlbe-gcc -E triangle.c)
check 'it tells its version' diff <(stock_cc -dumpfullversion) <(rtlbe-gcc -dumpfullversion)
check_error "it passes on the compiler's failure" 'absent.c: No such file' rtlbe-gcc -c absent.c

# The program $1 runs, and our allocator made it.
is_ours() { test "$(run_target "$1")" = 5050 && is_marked "$1"; }

with_cxx() {
    printf '#include <iostream>\nint main() { std::cout << 5050; }\n' >main.cc
    rtlbe-g++ main.cc -o cxx
    is_ours ./cxx
}
check 'rtlbe-g++ links the C++ library' with_cxx

with_make() {
    cp -r "$PROJECT" make
    make -C make CC=rtlbe-gcc CFLAGS='-O2 -flto'
    is_ours make/main
}
check 'Make, with link-time optimisation' with_make

with_autoconf() {
    cp -r "$PROJECT" autoconf
    cd autoconf && autoheader && autoconf
    ./configure --host=aarch64-linux-gnu CC=rtlbe-gcc CFLAGS='-O2 -flto'
    make
    is_ours ./main
}
check 'Autoconf' with_autoconf

with_cmake() {
    CC=rtlbe-gcc cmake -S "$PROJECT" -B cmake -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
    cmake --build cmake
    is_unmarked cmake/CMakeFiles/main.dir/main.c.o
    is_ours cmake/main
}
check 'CMake' with_cmake
cmake_tool() {
    local program
    program=$(sed -n "s/^CMAKE_$1:FILEPATH=//p" cmake/CMakeCache.txt)
    realpath "$program" && "$program" --help
}
for tool in ADDR2LINE AR LINKER NM OBJCOPY OBJDUMP RANLIB READELF STRIP; do
    check_output "its $tool is the target's" 'elf64-littleaarch64|aarch64-.*readelf' cmake_tool $tool
done

with_meson() {
    local cross=()
    cat >cross.ini <<'INI'
[binaries]
c = 'rtlbe-gcc'
ar = 'rtlbe-gcc-ar'
[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
INI
    [[ $(uname -m) == aarch64 ]] || cross=(--cross-file cross.ini)
    CC=rtlbe-gcc meson setup meson "$PROJECT" -Db_lto=true "${cross[@]}"
    meson compile -C meson
    is_unmarked meson/main.p/main.c.o
    is_ours meson/main
}
check 'Meson' with_meson

# Compiles through ccache, which knows a compiler by $1, and prints what it did.
cached() {
    rm -f outcome
    CCACHE_COMPILERCHECK=$1 CCACHE_DIR=$PWD/cache CCACHE_STATSLOG=outcome \
        ccache rtlbe-gcc -O2 -c triangle.c
    tr '\n' ' ' <outcome
}
for way in mtime content; do
    cached $way >/dev/null
    check_output "ccache hits, by $way" direct_cache_hit cached $way
done
{ cat "$PLUGIN" && echo; } >rtlbe.so
install_in home "$PWD/rtlbe.so"
for way in mtime content; do
    check_output "and misses with another plugin, by $way" '\bcache_miss' cached $way
done

mv home 'moved "home"'
check 'an installation can be moved' same_bytes 'moved "home"/bin/rtlbe-gcc'
rm 'moved "home"/lib/rtlbe.so'
check_error 'a lost plugin is named' 'cannot read .*/home/lib/rtlbe.so' \
    'moved "home"/bin/rtlbe-gcc' -c triangle.c
