/* Tied operands of an asm that end up in the frame must have one and the same address.  */
/* { dg-variants "-O0" "-O2" "-O2 -mbig-endian" } */
struct block {
    long words[4];
};

void use(void *);

void far_and_tied(struct block *p)
{
    char padding[70000];
    struct block b = *p;
    use(padding);
    __asm__("" : "+rm"(b));
    *p = b;
}
