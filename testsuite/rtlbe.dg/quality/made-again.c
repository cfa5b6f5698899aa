/* A symbol's address and an argument that arrives on the stack are made again, and need no slot.  */

#define FORGET_REGISTERS                                                                           \
    __asm__ volatile("" ::                                                                         \
                         : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10",      \
                           "x11", "x12", "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20",   \
                           "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x29", "x30")
#define EIGHT long a, long b, long c, long d, long e, long f, long g, long h

static long table[100];

__attribute__((noipa)) long *address(void)
{
    long *kept;
    __asm__ volatile("" : : "r"(table));
    FORGET_REGISTERS;
    __asm__ volatile("mov %0, %1" : "=r"(kept) : "r"(table));
    return kept;
}

__attribute__((noipa)) int argument(EIGHT, int ninth)
{
    __asm__ volatile("" : : "r"(ninth));
    FORGET_REGISTERS;
    return ninth + 1;
}

__attribute__((noipa)) long far_argument(EIGHT, long ninth)
{
    char large[100000];
    __asm__ volatile("" : : "r"(ninth), "r"(large) : "memory");
    FORGET_REGISTERS;
    return ninth + 1;
}

int main(void)
{
    return address() != table || argument(1, 2, 3, 4, 5, 6, 7, 8, 9) != 10 ||
           far_argument(1, 2, 3, 4, 5, 6, 7, 8, 9) != 10;
}

/* { dg-do run } */
/* { dg-options "-O2 -g -fomit-frame-pointer -save-temps" } */
/* { dg-final { scan-function-times address {\tadrp\t} 2 } } */
/* { dg-final { scan-function-not address {\tstr\tx[0-9], \[sp} } } */
/* { dg-final { scan-function-not argument {\tstr\tw} } } */
/* { dg-final { scan-function-not far_argument {\tstr\tx[0-9], } } } */
