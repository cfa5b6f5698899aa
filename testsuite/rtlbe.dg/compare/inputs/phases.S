/* Runs CHAINED rounds that wait for a division, and then FREE rounds that wait for nothing.  Both
   have ten instructions.  */
        .globl  _start
_start: ldr     x0, =CHAINED
        mov     x1, 1
1:      .rept   8
        udiv    x1, x1, x1
        .endr
        subs    x0, x0, 1
        b.ne    1b
        ldr     x0, =FREE
2:      .irp    n, 2, 3, 4, 5, 6, 7, 9, 10
        add     x\n, x1, 1
        .endr
        subs    x0, x0, 1
        b.ne    2b
        mov     x8, 93
        svc     0
