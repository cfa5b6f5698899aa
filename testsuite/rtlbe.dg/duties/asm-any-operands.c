/* "X" takes any operand, so thirty of them fit however few registers are left.  */
/* { dg-variants "-O0" "-O1" "-O2" "-O2 alloc=fast" } */
#define FIVE(F, i) F(i), F(i + 1), F(i + 2), F(i + 3), F(i + 4)
#define THIRTY(F) FIVE(F, 0), FIVE(F, 5), FIVE(F, 10), FIVE(F, 15), FIVE(F, 20), FIVE(F, 25)
#define SUM(i) "X"(v[i] + v[i + 1])
#define POINTED(i) "X"(*p[i])
#define QUOTIENT(i) "X"((unsigned long)(int)(x + v[i]) / 0x12345679)
#define INDEXED(i) "m"(p[i][v[i]])

void sums(long *v)
{
    asm volatile("// sums" : : THIRTY(SUM) : "x9", "x10", "x11", "x12");
}

void pointed(long **p)
{
    asm volatile("// pointed" : : THIRTY(POINTED) : "x9", "x10", "x11", "x12");
}

/* The combiner puts the whole quotient in the operand, and no instruction computes it.  */
void quotients(long *v, double x)
{
    asm volatile("// quotients"
                 :
                 : FIVE(QUOTIENT, 0), FIVE(SUM, 0), FIVE(SUM, 5), FIVE(SUM, 10), FIVE(SUM, 15)
                 : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12",
                   "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23");
}

/* Each of these needs one register, though its address names two.  */
void indexed(long **p, long *v)
{
    asm volatile("// indexed"
                 :
                 : FIVE(INDEXED, 0), FIVE(INDEXED, 5), FIVE(INDEXED, 10), FIVE(INDEXED, 15));
}

/* { dg-final { scan-assembler-times {// (sums|pointed|quotients|indexed)} 4 } } */
