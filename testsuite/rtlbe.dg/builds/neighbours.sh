#!/usr/bin/env bash
# The plugin works beside ccache, precompiled headers and another plugin.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

SOURCE=$INPUTS/project/triangle.c
unset CCACHE_DISABLE # which DejaGnu sets
export CCACHE_DIR=$PWD/cache CCACHE_STATSLOG=$PWD/outcome

# Compiles through ccache with the flags given, and prints what ccache did.
cached() {
    rm -f outcome
    ccache "$TARGET_CC" "$@" -O2 -c "$SOURCE"
    tr '\n' ' ' <outcome
}
cp "$PLUGIN" rtlbe.so
cached -fplugin=./rtlbe.so >/dev/null
check_output 'ccache hits' direct_cache_hit cached -fplugin=./rtlbe.so
check_output 'misses with another argument' '\bcache_miss' \
    cached -fplugin=./rtlbe.so -fplugin-arg-rtlbe-all=off
echo >>rtlbe.so
check_output 'and misses once the plugin has changed' '\bcache_miss' cached -fplugin=./rtlbe.so

# It cannot find a plugin by its short name, and must be told.
export CCACHE_EXTRAFILES=$PWD/rtlbe.so
cached -iplugindir=. -fplugin=rtlbe >/dev/null
check_output 'it hits by the short name' direct_cache_hit cached -iplugindir=. -fplugin=rtlbe
echo >>rtlbe.so
check_output 'and misses' '\bcache_miss' cached -iplugindir=. -fplugin=rtlbe

printf '#include <new>\ninline int *make(void *at) { return new (at) int(3); }\n' >header.h
echo 'int use(int x) { return *make(&x) + x; }' >user.cc
rtlbe_cxx '' -O2 -include header.h -S user.cc -o plain.s
code() { grep -vE '^\.LF[BE]|\.file' "$1"; }

# The command $1 precompiles the header.  With the plugin in the mode $2, a compile then uses it.
precompiled() {
    $1 -O2 -x c++-header header.h
    rtlbe_cxx "all=$2" -O2 -Winvalid-pch -Werror -H -include header.h -S user.cc 2>headers
    grep '^! .*header.h.gch' headers
    diff <(code plain.s) <(code "$3")
}
replacing() { rtlbe_cxx '' "$@"; }
shadowing() { rtlbe_cxx all=shadow "$@"; }
check "stock GCC's precompiled header" precompiled stock_cxx replace user.s
check 'one made with the plugin' precompiled replacing replace user.s
check 'one made and used in shadow mode' precompiled shadowing shadow user.rtlbe.s

g++ -fno-rtti -shared -fPIC -isystem "$("$TARGET_CC" -print-file-name=plugin)/include" \
    "$INPUTS/neighbour.cc" -o neighbour.so
stock_cc -fplugin=./neighbour.so -O2 -S "$SOURCE" >expected
rtlbe_cc '' -O2 -S "$SOURCE" -o alone.s
beside() {
    stock_cc "${@/#/-fplugin=}" -O2 -S "$SOURCE" -o beside.s >seen
    diff expected seen
    diff alone.s beside.s
}
check 'the other plugin has its four passes' test "$(wc -l <expected)" = 4
check 'they see the same when it is loaded first' beside ./neighbour.so "$PLUGIN"
check 'and when it is loaded last' beside "$PLUGIN" ./neighbour.so
