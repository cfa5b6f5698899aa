/* Round an asm that takes most registers, what it does not use waits in memory.  */
#define EACH(X) X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7), X(8), X(9), X(10), X(11), X(12)
#define DECLARE(i) *p##i = in + i
#define BOTH(i) "+r"(p##i)
#define ADD(i) sum += *p##i

long walk(const long *in, long n, long a, long b, long c, long d, long e)
{
    const long EACH(DECLARE);
    long sum = 0;
    for (long i = 0; i < n; i++) {
        asm volatile("// here"
                     : EACH(BOTH)
                     :
                     : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11");
        sum += *p0 * a + *p1 * b + *p2 * c + *p3 * d + *p4 * e;
    }
    EACH(ADD);
    return sum;
}

/* { dg-final { scan-function-not walk {// here[^:]*\tst[rp]\t} } } */
