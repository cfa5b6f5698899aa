/* A constant that is made on each of several paths is made again, and not kept on the stack.  */

#define FORGET_REGISTERS                                                                           \
    __asm__ volatile("" ::                                                                         \
                         : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10",      \
                           "x11", "x12", "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20",   \
                           "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x29", "x30")

extern long counter;
void left(void), right(void);

void count(int which)
{
    if (which) {
        left();
        counter += 1;
    } else {
        right();
        counter ^= 5;
    }
    FORGET_REGISTERS;
    __asm__ volatile("" : : : "memory");
    counter *= 3;
}

/* { dg-options "-O2 cse=off -fno-pie -fomit-frame-pointer" } */
/* { dg-final { scan-function-times count {\tadrp\t} 3 } } */
/* { dg-final { scan-function-not count {\tstr\tx[0-9], \[sp} } } */
