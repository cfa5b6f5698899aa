/* "X" takes any operand, so thirty of them fit however few registers are left.  */
/* { dg-variants "-O0" "-O1" "-O2" "-O2 alloc=fast" } */
#define FIVE(F, i) F(i), F(i + 1), F(i + 2), F(i + 3), F(i + 4)
#define THIRTY(F) FIVE(F, 0), FIVE(F, 5), FIVE(F, 10), FIVE(F, 15), FIVE(F, 20), FIVE(F, 25)
#define SUM(i) "X"(v[i] + v[i + 1])
#define POINTED(i) "X"(*p[i])
#define INDEXED(i) "m"(p[i][v[i]])

void sums(long *v)
{
    asm volatile("// sums" : : THIRTY(SUM) : "x9", "x10", "x11", "x12");
}

void pointed(long **p)
{
    asm volatile("// pointed" : : THIRTY(POINTED) : "x9", "x10", "x11", "x12");
}

/* Each of these needs one register, though its address names two.  */
void indexed(long **p, long *v)
{
    asm volatile("// indexed"
                 :
                 : FIVE(INDEXED, 0), FIVE(INDEXED, 5), FIVE(INDEXED, 10), FIVE(INDEXED, 15));
}

/* { dg-final { scan-assembler-times {// (sums|pointed|indexed)} 3 } } */
