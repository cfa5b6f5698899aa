/* Go-betweens that hold both ends of a call to its convention.  Each passes its arguments on to the
   function in NAME_target, with a pattern in every register that must survive.  It counts those
   that did not in lost_registers, and destroys every register that need not survive.  None uses the
   stack, where arguments may lie.

   through_CONVENTION has that convention itself.  from_standard_to_CONVENTION is for a caller that
   has not heard of it.  */

#define STANDARD 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
#define MOST 9, 10, 11, 12, 13, 14, 15, STANDARD
#define LOW_HALVES 8, 9, 10, 11, 12, 13, 14, 15

.macro address symbol
    adrp x16, \symbol
    add x16, x16, :lo12:\symbol
.endm

/* Puts in x16 a value that is particular to register N.  */
.macro pattern n
    mov x16, #0x5a00 + \n
    movk x16, #0x7e00 + \n, lsl #48
.endm

.macro count_unless_same reg
    cmp x16, \reg
    cinc x2, x2, ne
.endm

.macro each action, registers:vararg
    .ifnb \registers
    .irp n, \registers
    \action \n
    .endr
    .endif
.endm

.macro save_x n
    str x\n, [x16, #8 * \n]
.endm
.macro save_d n
    str d\n, [x16, #256 + 8 * \n]
.endm
.macro restore_x n
    ldr x\n, [x16, #8 * \n]
.endm
.macro restore_d n
    ldr d\n, [x16, #256 + 8 * \n]
.endm
.macro fill_x n
    pattern \n
    mov x\n, x16
.endm
.macro fill_d n
    pattern (32+\n)
    fmov d\n, x16
.endm
.macro check_x n
    pattern \n
    count_unless_same x\n
.endm
.macro check_d n
    pattern (32+\n)
    fmov x17, d\n
    count_unless_same x17
.endm
.macro destroy_x n
    mov x\n, #-1
.endm
.macro destroy_v n
    movi v\n\().16b, #0xee
.endm

/* The caller expects general registers OWED_X and vector registers OWED_D back, and the callee must
   keep KEPT_X and KEPT_D.  */
.macro go_between name, owed_x, owed_d, kept_x, kept_d
    .comm \name\()_target, 8, 8
    .lcomm \name\()_saved, 512
    .global \name
    .type \name, %function
\name:
    address \name\()_saved
    each save_x, 30, \owed_x
    each save_d, \owed_d
    mov x17, sp
    save_x 17
    each fill_x, \kept_x
    each fill_d, \kept_d
    address \name\()_target
    ldr x16, [x16]
    blr x16

    address lost_registers
    ldr x2, [x16]
    each check_x, \kept_x
    each check_d, \kept_d
    address \name\()_saved
    ldr x16, [x16, #8 * 17]
    mov x17, sp
    count_unless_same x17
    address lost_registers
    str x2, [x16]

    each destroy_x, 2, 3, 4, 5, 6, 7, 8, 17, 18, MOST
    each destroy_v, 4, 5, 6, 7, LOW_HALVES, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    address \name\()_saved
    each restore_x, 30, \owed_x
    each restore_d, \owed_d
    ret
.endm

#define QUOTE(...) #__VA_ARGS__
#define LIST(...) QUOTE(__VA_ARGS__)

    .comm lost_registers, 8, 8
    .text
    go_between through_none, "29", "", "29", ""
    go_between through_most, LIST(MOST), LIST(LOW_HALVES), LIST(MOST), LIST(LOW_HALVES)
    go_between from_standard_to_none, LIST(STANDARD), LIST(LOW_HALVES), "29", ""
    go_between from_standard_to_most, LIST(MOST), LIST(LOW_HALVES), LIST(MOST), LIST(LOW_HALVES)
    go_between from_standard_to_standard, LIST(STANDARD), LIST(LOW_HALVES), LIST(STANDARD), LIST(LOW_HALVES)

/* An ordinary function that does its worst.  */
    .global destroy_registers
    .type destroy_registers, %function
destroy_registers:
    each destroy_x, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18
    each destroy_v, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    ret

    .section .note.GNU-stack, "", %progbits
