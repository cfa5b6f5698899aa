/* "o" on an object whose mode has no address with an offset.  */
/* { dg-variants "-O0" "-O2" "-Os" } */
struct four {
    long words[4];
};
struct five {
    long words[5];
};
void use(void *);

void operands(struct four *p)
{
    struct five local[20];
    use(local);
    asm volatile("ldr x9, %0; ldr x9, %1" : "=o"(p[7]), "=o"(local[6]) : : "x9");
    use(local);
}
