/* early_ra overlooks an asm's clobbers when it chooses a register for an operand that dies there.  */
/* { dg-do run } */
/* { dg-require-gcc 14 } */

__attribute__((noipa)) long through_low_vector(const long *x)
{
    long result;
    asm("movi v7.16b, 5\n\tfmov %x0, %d1" : "=r"(result) : "y"(*x) : "v7");
    return result;
}

void within_expression(double x)
{
    asm volatile("" : : "X"((int)x + 1L) : "v0");
}

int main(void)
{
    long x = 42;
    return through_low_vector(&x) != 42;
}
