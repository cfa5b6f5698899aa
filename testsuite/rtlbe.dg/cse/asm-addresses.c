/* The input and the output of a "+m" operand share one base, so an asm that leaves one register
   for it is possible.  */
struct words {
    long at[4];
};

struct words *escaped;

long updates(long a)
{
    struct words far[156];
    escaped = far;
    far[38].at[0] = a;
    asm("// %0"
        : "+m"(far[38])
        :
        : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x9", "x10", "x11", "x12", "x13", "x14",
          "x15", "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27",
          "x28", "x30");
    return far[38].at[1];
}

/* { dg-variants "-Os" "-O2" "-Os alloc=fast" } */
/* { dg-options "-mno-omit-leaf-frame-pointer" } */
/* { dg-final { scan-function updates {// \[(x8|sp)} } } */
