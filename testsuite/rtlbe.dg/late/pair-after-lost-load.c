/* The proof matches half of a pair with the load that was joined to it, and not with one from the same
   address that was removed long before.  */
#define FOUR(x, n) x(4 * (n)) x(4 * (n) + 1) x(4 * (n) + 2) x(4 * (n) + 3)
#define SIXTEEN(x, n)                                                                              \
    FOUR(x, 4 * (n)) FOUR(x, 4 * (n) + 1) FOUR(x, 4 * (n) + 2) FOUR(x, 4 * (n) + 3)
#define MIX(n) sum = sum * 3 ^ bytes[n];
#define SIXTEEN_MIXES(n) SIXTEEN(MIX, n)
#define MANY(n) SIXTEEN_AGAIN(SIXTEEN_MIXES, n)
#define FOUR_AGAIN(x, n) x(4 * (n)) x(4 * (n) + 1) x(4 * (n) + 2) x(4 * (n) + 3)
#define SIXTEEN_AGAIN(x, n)                                                                        \
    FOUR_AGAIN(x, 4 * (n))                                                                         \
    FOUR_AGAIN(x, 4 * (n) + 1) FOUR_AGAIN(x, 4 * (n) + 2) FOUR_AGAIN(x, 4 * (n) + 3)

long far_apart(const long *p, const unsigned char *bytes)
{
    long first = p[1], sum = first * 7;
    sum = (sum + p[1] * p[5]) ^ first;
    MANY(0) MANY(1) MANY(2) MANY(3) MANY(4) sum = sum * p[0];
    return sum ^ p[1];
}

/* { dg-options "-O2 -fno-tree-fre -fno-tree-pre -fno-code-hoisting -fno-tree-dominator-opts -fno-tree-reassoc -fno-gcse -fno-rerun-cse-after-loop -fno-dse -fdisable-rtl-cse1" } */
/* { dg-final { scan-function far_apart {\tldp\t} } } */
