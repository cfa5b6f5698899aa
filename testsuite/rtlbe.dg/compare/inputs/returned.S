/* Three stack accesses, and a load through what CALLEE returns for a pointer into the stack.  */
        .globl  main
        .type   main, %function
main:   stp     x29, x30, [sp, -32]!
        str     xzr, [sp, 16]
        add     x0, sp, 16
        mov     w1, 0
        mov     x2, 8
        bl      CALLEE
        ldr     x0, [x0]
        ldp     x29, x30, [sp], 32
        ret
        .size   main, . - main

#ifdef OWN
        .type   CALLEE, %function
CALLEE: ret
        .size   CALLEE, . - CALLEE
#endif
        .section .note.GNU-stack, "", %progbits
