/* NAME (N) executes 2 N + 1 instructions.  */
        .globl  NAME
        .type   NAME, %function
NAME:
1:      subs    x0, x0, 1
        b.ne    1b
        ret
        .size   NAME, . - NAME
        .section .note.GNU-stack, "", %progbits
