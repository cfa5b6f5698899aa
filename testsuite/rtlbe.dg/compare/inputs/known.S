/* A program whose counts are known.  `work` loops ROUNDS times; LOSS adds a spill to its loop.  */
#define FUNCTION(name) .size name, 9f - name; .type name, %function; name:

        .globl  _start
_start: mov     x0, ROUNDS              // 9 instructions, and a symbol with no type or size
        bl      work
        bl      through_copies
        bl      x29_is_data
        bl      by_table
        mov     x0, STATUS
        mov     x8, 93
        nop
        svc     0

FUNCTION(work)                          // 3 ROUNDS + 1 instructions, ROUNDS copies
1:      mov     x1, x0
#ifdef LOSS
        str     x1, [sp, -16]!
        ldr     x1, [sp], 16
#endif
        subs    x0, x1, 1
        b.ne    1b
        ret
9:
FUNCTION(through_copies)                // 16 instructions, 1 copy, 6 stack accesses
        stp     x29, x30, [sp, -64]!    // stack
        mov     x29, sp
        add     x1, x29, 32
        mov     x2, x1                  // copy
        str     xzr, [x2], 8            // stack
        str     x2, [sp, 16]            // stack
        adr     x2, _start
        ldr     w3, [x2]
        ldr     x2, [sp, 16]            // stack
        cmp     x2, x1
        ldr     x3, [x2]                // stack
        sub     x3, x2, x1
        adr     x4, _start
        ldr     w3, [x4, x3]
        ldp     x29, x30, [sp], 64      // stack
        ret
9:
FUNCTION(x29_is_data)                   // 13 instructions, 2 copies, no stack access
        adr     x29, _start
        ldr     w0, [x29]
        mov     x1, sp
        mov     x2, 2
1:      ldr     w0, [x1]                // on the stack in one round only
        mov     x1, x29
        subs    x2, x2, 1
        b.ne    1b
        ret
9:
FUNCTION(by_table)                      // 5 instructions, 1 stack access
        mov     x1, sp
        adr     x2, 1f
        br      x2
        mov     x1, 0
1:      ldr     x0, [x1]                // stack
        ret
9:
FUNCTION(never_run)
        ret
9:
