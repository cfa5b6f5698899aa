/* Registers and slots are chosen so that neighbouring accesses can become one instruction.  */

int more(void);

/* The second load must not take the register that the first one's result has just left.  */
void accumulate(long *restrict sums, const long *restrict in, long k, int n)
{
    long a = 0, b = 0, c = 0, d = 0;
    for (; n > 0; n--, in += 4) {
        a = (a + in[0] * k) >> 3;
        b = (b + in[1] * k) >> 3;
        c = (c + in[2] * k) >> 3;
        d = (d + in[3] * k) >> 3;
    }
    *sums = a ^ b ^ c ^ d;
}

#define CLOBBER_ALL                                                                                \
    __asm__ volatile("bl elsewhere" ::                                                             \
                         : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10",      \
                           "x11", "x12", "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20",   \
                           "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30")

/* A and D are reloaded together, and so are B and C.  */
void reload(long a, long b, long c, long d)
{
    do {
        CLOBBER_ALL;
        __asm__ volatile("prfm pldl1keep, [%0, %1]" ::"r"(a), "r"(d));
        CLOBBER_ALL;
        __asm__ volatile("prfm pldl2keep, [%0, %1]" ::"r"(b), "r"(c));
    } while (more());
}

/* { dg-final { scan-function-not accumulate {\tldu?r\t} } } */
/* { dg-final { scan-function reload {\tldp\t((?!\tld).)*pldl1keep} } } */
/* { dg-final { scan-function reload {\tldp\t((?!\tld).)*pldl2keep} } } */
