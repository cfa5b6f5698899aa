#!/bin/bash
# The counts are the same under QEMU 9 and later, whose interface for plugins is another.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

if ! NEWER=$(command -v "${NEWER_QEMU:-qemu-execve-aarch64}"); then
    skip 'there is no newer QEMU'
    exit
fi
check_output 'it is newer' 'version (9|1[0-9])\.' "$NEWER" --version
# As on Debian 13, the usual name is that of a QEMU without plugins.
mkdir bin && ln -s /bin/true bin/qemu-aarch64 && ln -s /bin/true bin/qemu-execve-aarch64
PATH=$PWD/bin:$PATH

compare() { "$ROOT/scripts/rtlbe-compare" "$@"; }
known() { stock_cc -nostdlib -static "$INPUTS/known.S" -DROUNDS=1000 -DSTATUS=0 "$@"; }
known -o lean
known -o lossy -DLOSS
check_error 'no QEMU with plugins' 'needs a QEMU that loads plugins' compare ./lean ./lossy
ln -sf "$NEWER" bin/qemu-execve-aarch64
check_output 'the total' '^ +3,044 +5,044 .* instructions$' compare ./lean ./lossy
check_output 'cycles' ' cycles on cortex-a55$' compare --cycles cortex-a55 ./lean ./lossy

stock_cc -shared -DNAME=spin "$INPUTS/spin.S" -o libspin.so
stock_cc -O1 -w -pthread "$INPUTS/ways.c" -L. -lspin -Wl,-rpath,"$PWD" -o shared
check_output 'threads and a fork, in a library' '^ +130,000,013 +130,000,013 .* spin$' \
    compare --function spin ./shared ./shared -- threads
