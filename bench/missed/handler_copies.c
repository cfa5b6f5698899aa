/* Flags: -O2 -fplugin-arg-rtlbe-conventions */
/* Two copies of pc in an eight-instruction handler; Clang has none. */
#include <stdio.h>
typedef void **pc_t;
typedef __attribute__((preserve_none)) const char *op(pc_t, unsigned *);
__attribute__((preserve_none, noipa)) const char *kernel(pc_t pc, unsigned *sp)
{
    unsigned *dst = sp + *(int *)pc++;
    unsigned *src = sp + *(int *)pc++;
    *dst = *src;
    return ((op *)*pc)(pc + 1, sp);
}
__attribute__((preserve_none)) const char *halt(pc_t pc, unsigned *sp)
{
    return "done";
}
int main(void)
{
    static void *code[3000];
    unsigned slots[4] = {1, 2, 3, 4};
    for (long i = 0; i < 1000; i++)
        code[3 * i] = (void *)(i & 3), code[3 * i + 1] = (void *)(i / 3 & 3),
                 code[3 * i + 2] = i < 999 ? kernel : halt;
    const char *said = kernel(code, slots);
    printf("%s %u\n", said, slots[0]);
}
