#!/usr/bin/env bash
# distcc and icecream give the local build's bytes, or an error.  The servers run in namespaces of
# their own, which have no network but the loopback address and end with the test.
if [[ -z ${IN_NAMESPACES:-} ]]; then
    isolate=(unshare --net --pid --mount-proc --kill-child)
    if ! "${isolate[@]}" true 2>/dev/null; then
        echo 'skip - the servers need root'
        exit
    fi
    IN_NAMESPACES=1 exec "${isolate[@]}" bash "$0"
fi
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
ip link set lo up

# The servers give up root, and the checkout may be closed to others.
LOGS=$PWD
cd "$(mktemp -d)"
trap 'cp ./*.log "$LOGS"; rm -rf "$PWD"' EXIT
chmod 1777 .
umask 022
cp "$INPUTS"/project/*.c "$PLUGIN" .
echo 'int twice(int x) { try { throw x; } catch (int y) { return x + y; } }' >twice.cc
SOURCES=(triangle.c twice.cc)
# shellcheck source=../rtlbe.dg/builds/inputs/installed.sh
source "$INPUTS/installed.sh"

# Compiles every source with the launcher $1 and the flags that follow.
build() {
    rm -f ./*.o
    for source in "${SOURCES[@]}"; do
        local compiler=rtlbe-gcc
        [[ $source == *.c ]] || compiler=rtlbe-g++
        timeout 100 "$1" $compiler -O2 "${@:2}" -c "$source" -o "${source%.*}.o"
        is_marked "${source%.*}.o"
    done
}
same_as_local() {
    build env "${@:2}"
    sha256sum ./*.o >local.sums
    build "$@"
    sha256sum --check local.sums
}

await() {
    for _ in {1..300}; do
        "$@" &>/dev/null && return
        sleep 0.1
    done
    return 1
}
is_listening() { ss -Hltn "sport = $1" | grep .; }

# distcc.

# Starts a server on the port $1 that allows the compilers installed in $2.
start_distccd() {
    printf '%s\n' "$PWD/$2"/bin/rtlbe-{gcc,g++} >"$2/allowed"
    DISTCC_CMDLIST=$PWD/$2/allowed distccd --daemon --no-detach --listen 127.0.0.1 --port "$1" \
        --allow 127.0.0.1 --jobs 1 --log-stderr 2>"$2.log" &
    await is_listening "$1"
}
install_in same "$PWD/rtlbe.so"
start_distccd 4001 same

# A plugin that remembers other sources stands for another release.
mkdir other
digest=$(_DISTCC_SAFEGUARD=1 rtlbe-gcc -E triangle.c | tail -n 1 | grep -oE '[0-9a-f]{16}')
sed "s/$digest/0123456789abcdef/" rtlbe.so >other/rtlbe.so
install_in other "$PWD/other/rtlbe.so"
start_distccd 4002 other

export DISTCC_DIR=$PWD DISTCC_HOSTS=127.0.0.1:4001 DISTCC_FALLBACK=0 DISTCC_BACKOFF_PERIOD=0
check "distcc gives the local build's bytes" same_as_local distcc
check 'with debug information and our arguments' same_as_local distcc -g -fplugin-arg-rtlbe-alloc=fast
check_output 'and the server made them' '^4$' grep -c COMPILE_OK same.log
for flags in -g1 -ggdb '-g -gdwarf-4' '-g -gz' '-g -fdebug-types-section' '-g -dA' \
    '-g -fdebug-prefix-map=/=/src/' '-g -gno-column-info'; do
    read -ra words <<<"$flags"
    check "with $flags" same_as_local distcc "${words[@]}"
done

# GCC describes macros a little differently when it reads them from preprocessed text.
keeps_macros() {
    build distcc "$1"
    readelf --debug-dump=macro triangle.o | grep __GNUC__
}
for flag in -g3 -ggdb3; do check "with $flag" keeps_macros $flag; done
for argument in record problems dump=ira all=shadow; do
    check_error "it cannot bring back $argument" 'writes a file that distcc cannot bring back' \
        build distcc "-fplugin-arg-rtlbe-$argument"
done
cat >witness.c <<EOF
#include <stdio.h>
__attribute__((constructor)) static void note(void) { fputs("loaded\n", fopen("$PWD/loads", "a")); }
EOF
cc -shared -fPIC -I"$ROOT/plugin/include" "$ROOT/plugin/tools/linear-scan.c" witness.c -o scan.so
install -m 666 /dev/null loads
check_error "it loads no client's allocator" 'loads no allocator' \
    build distcc "-fplugin-arg-rtlbe-alloc=$PWD/scan.so"
check "which only the client's preprocessor has run" test "$(wc -l <loads)" = 1
check "it leaves a linker script's text alone" \
    diff <(stock_cc -E -P triangle.c) <(distcc rtlbe-gcc -E -P triangle.c)
DISTCC_HOSTS=127.0.0.1:4002 check_error 'a server with another rtlbe refuses' \
    'not preprocessed by the same rtlbe' build distcc

unset DISTCC_FALLBACK
DISTCC_HOSTS=127.0.0.1:4002 check 'and the client then compiles by itself' same_as_local distcc
check_output 'as it does for a side file, with a warning' 'retrying locally' \
    build distcc -fplugin-arg-rtlbe-record
check 'which is then there' rm triangle.rtlbe.json

# icecream: a scheduler, the client's daemon, which compiles nothing, and a server.

if [[ $(readelf -d "$(command -v "$("$TARGET_CC" -print-prog-name=as)")") == *RPATH* ]]; then
    echo "skip - icecream cannot pack an assembler that has libraries of its own"
    exit
fi

# A server takes no work while its machine is busy, so it sees processors whose clocks stand still.
cp /proc/stat idle
mount --bind idle /proc/stat
icecc-scheduler --interface lo -vvv 2>scheduler.log &
await is_listening 8765

# It cannot be told to listen on lo, which it would bind twice, but there is no other interface.
start_iceccd() {
    ICECC_TEST_SOCKET=$PWD/$1.socket iceccd -s 127.0.0.1 -N "$1" -b "$PWD/$1" \
        -vvv "${@:2}" 2>"$1.log" &
}
start_iceccd client --no-remote -m 0 -p 10246
start_iceccd server -m 1 -p 10247
for daemon in client server; do await grep 'Connected to scheduler' $daemon.log; done

export ICECC_TEST_SOCKET=$PWD/client.socket ICECC_TEST_REMOTEBUILD=1 ICECC_ENV_COMPRESSION=none
export ICECC_DEBUG=debug ICECC_LOGFILE=$PWD/icecc.log
ICECC_EXTRAFILES=$(rtlbe-gcc --rtlbe-files)
export ICECC_EXTRAFILES
check "icecream gives the local build's bytes" same_as_local icecc
check_output 'and the server made them' '^2$' grep -c 'Remote compilation completed with exit code 0' server.log
check 'a side file is made at home' build icecc -fplugin-arg-rtlbe-record
check 'and is there' rm triangle.rtlbe.json
ICECC_CARET_WORKAROUND=0 ICECC_REMOTE_CPP=0 \
    check_error 'because the server refuses it' 'writes a file that icecream cannot bring back' \
    build icecc -fplugin-arg-rtlbe-record

unset ICECC_EXTRAFILES
check 'a server that was sent no plugin does not compile without it' same_as_local icecc
