#!/usr/bin/env bash
# The Makefile needs no cross compiler until it builds, and then names what is missing.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

build() { MAKEFLAGS='' make -C "$ROOT" BUILD="$PWD/build" "$@"; }

printf '#!/bin/sh\ntouch %q/asked\necho plugin\n' "$PWD" >bare-gcc
chmod +x bare-gcc

check_output "help lists the targets" '^  demo ' build help TARGET_CC="$PWD/bare-gcc"
check "and asks the compiler nothing" test ! -e asked
check_error "a missing compiler names its package" 'absent-gcc is missing: install gcc' \
    build TARGET_CC=absent-gcc
check_error "missing headers name their package" 'install gcc-12-plugin-dev' \
    build TARGET_CC="$PWD/bare-gcc"
