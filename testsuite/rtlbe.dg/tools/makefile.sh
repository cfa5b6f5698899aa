#!/usr/bin/env bash
# The Makefile needs no cross compiler until it builds, and then names what is missing.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

build() { MAKEFLAGS='' make -C "$ROOT" BUILD="$PWD/build" PLUGIN="$PWD/rtlbe.so" "$@"; }

# Writes a compiler $1 that has no plugin headers, and claims the version $2 and the target $3.
pretend() {
    cat >"$1" <<SCRIPT
#!/bin/sh
touch "$PWD/asked"
case \$1 in -dumpversion) echo $2 ;; -dumpmachine) echo $3 ;; *) echo plugin ;; esac
SCRIPT
    chmod +x "$1"
}
pretend bare-gcc 12 aarch64-linux-gnu
pretend new-gcc 16.1.0 aarch64-linux-gnu
pretend other-gcc 12 riscv64-linux-gnu

check_output "help lists the targets" '^  demo ' build help TARGET_CC="$PWD/bare-gcc"
check "and asks the compiler nothing" test ! -e asked
check_error "a missing compiler names its package" 'absent-gcc is missing: install gcc' \
    build TARGET_CC=absent-gcc
check_error "missing headers name their package" 'install gcc-12-plugin-dev' \
    build TARGET_CC="$PWD/bare-gcc"
check_error "an untested version is refused" 'is GCC 16.1.0.* 11, 12, 13, 14, 15' \
    build TARGET_CC="$PWD/new-gcc"
check_error "so is another target" 'compiles for riscv64-linux-gnu' build TARGET_CC="$PWD/other-gcc"
