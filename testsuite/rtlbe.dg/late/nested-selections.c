/* The proof follows the low byte of a selection into a selection that it selects.  */
/* { dg-do run } */
__attribute__((noipa)) unsigned long choose(unsigned a, unsigned b, unsigned c, unsigned long d)
{
    unsigned first = a >= b ? a - b : c;
    unsigned char second = first > 255 ? (unsigned char)(d >> 3) : (unsigned char)first;
    return second + (unsigned long)first;
}

int main(void)
{
    return choose(9, 4, 0, 0) != 10 || choose(1, 2, 256, 16) != 258;
}
