/* An asm that has too few registers for one alternative turns to another, with its constant.  */
/* { dg-do run } */
#define CLOBBERS                                                                                   \
    "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", \
        "x15", "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27"

__attribute__((noipa)) long sum(long a, long b, long c)
{
    long total;
    asm("ldr %0, %1; ldr x0, %2; add %0, %0, x0; ldr x0, %3; add %0, %0, x0; add %0, %0, %4"
        : "=&r,&r"(total)
        : "r,m"(a), "r,m"(b), "r,m"(c), "r,i"(1000l)
        : CLOBBERS);
    return total;
}

/* A byte at the very top of the frame.  */
__attribute__((noipa)) int byte(long unknown)
{
    unsigned char result;
    asm("mov w9, 7; strb w9, %0" : "=m,r"(result) : "r,i"(unknown) : "x9");
    return result;
}

/* No pair of general registers is free.  */
__attribute__((noipa)) unsigned __int128 pair(unsigned __int128 x)
{
    asm("rev64 %0.16b, %0.16b; rev64 %0.16b, %0.16b"
        : "+rw"(x)
        :
        : "x0", "x2", "x4", "x6", "x8", "x10", "x12", "x14", "x16", "x18", "x20", "x22", "x24",
          "x26", "x28", "x30");
    return x;
}

int main(void)
{
    return sum(1, 20, 300) != 1321 || pair(5) != 5 || byte(0) != 7;
}
