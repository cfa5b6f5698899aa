/* For QEMU's board `virt`, whose memory begins at 1 GiB.  */
ENTRY(reset)
SECTIONS {
    . = 0x40080000;
    .text : { KEEP(*(.text.reset)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .data ALIGN(4096) : { *(.data .data.*) }
    .bss : { *(.bss .bss.*) }
    . = ALIGN(16) + 0x4000;
    stack_top = .;
}
