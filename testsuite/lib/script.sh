# shellcheck shell=bash
# What a scripted test sources first.  It starts in an empty directory of its own, with ROOT,
# PLUGIN, TARGET_CC, TARGET_CXX, TARGET_FC and TARGET_RUN in the environment.  A command that
# fails outside a check ends the test as a failure.
set -euo pipefail

# shellcheck disable=SC2034 # for the tests
INPUTS=$(dirname "$0")/inputs

# Runs the compiler $1 with the plugin under strict and verify.  $2 holds more plugin arguments.
with_plugin() {
    local words
    read -ra words <<<"strict verify $2 $PLUGIN_ARGS"
    "$1" -fplugin="$PLUGIN" "${words[@]/#/-fplugin-arg-rtlbe-}" -gno-record-gcc-switches "${@:3}"
}

# usage: rtlbe_cc 'all=off final=replace' -O2 -S file.c
rtlbe_cc() { with_plugin "$TARGET_CC" "$@"; }
rtlbe_cxx() { with_plugin "$TARGET_CXX" "$@"; }
stock_cc() { "$TARGET_CC" -gno-record-gcc-switches "$@"; }
stock_cxx() { "$TARGET_CXX" -gno-record-gcc-switches "$@"; }

# Runs a command with the plugin of testsuite/faults, and the fault $1 seeded.
with_fault() { PLUGIN=$FAULTY_PLUGIN RTLBE_SEED_FAULT=$1 "${@:2}"; }

# The compiler with the plugin, and none of its arguments.
bare_cc() { stock_cc -fplugin="$PLUGIN" "$@"; }

run_target() {
    local runner
    read -ra runner <<<"$TARGET_RUN"
    "${runner[@]}" "$@"
}

# Runs a command with both its streams in the file `output`, and leaves its exit status in STATUS.
# A shell function keeps `set -e`, which a condition would switch off.
capture() {
    set +e
    (set -e && "$@") >.capture 2>&1
    STATUS=$?
    set -e
    mv .capture output
}

report() {
    if [[ $2 == 1 ]]; then
        echo "ok - $1"
    else
        tail -n 14 output | sed 's/^/  /'
        echo "not ok - $1"
    fi
}

# usage: check NAME COMMAND...             the command succeeds
check() {
    capture "${@:2}"
    report "$1" $((STATUS == 0))
}

# usage: check_output NAME PATTERN COMMAND...   it succeeds, and a line that it prints matches
check_output() {
    capture "${@:3}"
    report "$1" $((STATUS == 0 && $(grep -cE -- "$2" output || true) > 0))
}

# usage: check_error NAME PATTERN COMMAND...    it fails, and a line that it prints matches
check_error() {
    capture "${@:3}"
    report "$1" $((STATUS != 0 && $(grep -cE -- "$2" output || true) > 0))
}

# usage: skip NAME                         the check cannot be made with this compiler
skip() { echo "skip - $1"; }

# Ends a test that counts instructions, where no QEMU can.
need_counter() {
    [[ -z $CAN_COUNT ]] || return 0
    skip 'no QEMU here loads plugins'
    exit
}

gcc_major() { "$TARGET_CC" -dumpversion | cut -d . -f 1; }
gcc_at_least() { (($(gcc_major) >= $1)); }
gcc_is() { (($(gcc_major) == $1)); }
