/* A mask of an argument's copy is not made to read a register that has only the copy's low half.  */
void use(unsigned long);

unsigned long masked(unsigned long a, unsigned long b)
{
    register unsigned long copy __asm__("x19") = a;
    __asm__("" : : "r"(copy));
    register unsigned half __asm__("w0") = copy;
    unsigned long low = copy & 0xffffffff;
    __asm__ volatile("" : : "r"(half), "r"(low));
    if (b)
        use(copy);
    return copy;
}
