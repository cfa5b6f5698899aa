#!/usr/bin/env bash
# A freestanding program with its own linker script runs on a bare machine.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

FLAGS=(-Os -mgeneral-regs-only -mstrict-align -ffreestanding -fno-pie -fno-asynchronous-unwind-tables
    -fno-stack-protector -ffunction-sections -nostdlib -static -no-pie '-Wl,--gc-sections,--build-id=none'
    -T "$INPUTS/firmware.ld" "$INPUTS/firmware.c")
boot() {
    timeout 60 qemu-system-aarch64 -M virt -cpu cortex-a53 -nodefaults -display none -serial stdio \
        -kernel "$1" </dev/null
}

stock_cc "${FLAGS[@]}" -o stock.elf
check_output "stock GCC's prints a digest" '^[0-9a-f]{16}$' boot stock.elf
cp output expected
same() { rtlbe_cc '' "${FLAGS[@]}" "$@" -o ours.elf && diff expected <(boot ours.elf); }
check 'ours prints the same with link-time optimisation' same -flto
check 'at -O2' same -O2
check 'and at -Os' same
check_output 'its size can be compared' ' digest$' \
    "$ROOT/scripts/rtlbe-compare" --size --function digest stock.elf ours.elf

trapping() { stock_cc "${FLAGS[@]}" -DTRAP="\"$1\"" -o trap.elf && boot trap.elf; }
check_output 'a misaligned access would trap' trapped trapping 'ldr x9, [%0]'
check_output 'and so would a vector register' trapped trapping 'fmov d0, %0'
