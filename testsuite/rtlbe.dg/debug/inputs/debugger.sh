# shellcheck shell=bash
# usage: debug PROGRAM SCRIPT
# Runs the static PROGRAM under QEMU, with GDB running SCRIPT on a socket in this directory.
debug() {
    local emulator status=0
    rm -f stub
    # Without SVE, the vector registers that GDB unwinds are the ones that the tables name.
    qemu-aarch64 -cpu cortex-a57 -g stub "$1" &
    emulator=$!
    while [[ ! -S stub ]] && kill -0 "$emulator"; do sleep 0.02; done
    timeout 120 gdb-multiarch -nx -batch -iex 'set debuginfod enabled off' \
        -ex 'target remote ./stub' -x "$2" "$1" || status=$?
    kill -KILL "$emulator" 2>/dev/null || true
    wait "$emulator" 2>/dev/null || true
    return "$status"
}

# Only some versions of GDB fail when their script does.
whatever_status() { "$@" || true; }
