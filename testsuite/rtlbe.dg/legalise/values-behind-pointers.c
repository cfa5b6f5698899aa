/* An operand that may be a register is only a value, so it can be copied to the frame when its
   address would take one register too many.  */
/* { dg-do run } */
#define ADD(n) "ldr x1, %" #n "\n\tadd %0, %0, x1\n\t"

__attribute__((noipa)) long total(long **p)
{
    long sum;
    __asm__("mov %0, 0\n\t" ADD(1) ADD(2) ADD(3) ADD(4) ADD(5)
            : "=&r,&r"(sum)
            : "m,r"(*p[0]), "m,r"(*p[1]), "m,r"(*p[2]), "m,r"(*p[3]), "m,r"(*p[4])
            : "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13",
              "x14", "x15", "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25",
              "x26", "x27", "x28");
    return sum;
}

int main(void)
{
    long a = 1, b = 20, c = 300, d = 4000, e = 50000, *p[] = {&a, &b, &c, &d, &e};
    return total(p) != 54321;
}
