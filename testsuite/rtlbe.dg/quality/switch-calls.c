/* A loop round a large switch is guessed to end at once.  Its state still lives in preserved registers,
   and is not saved round the calls in its cases.  */
long help(long);

#define PLAIN(n)                                                                                   \
    case n:                                                                                        \
        acc = acc * n + steps;                                                                     \
        if (acc < n)                                                                               \
            return n;                                                                              \
        break;
#define EIGHT(n)                                                                                   \
    PLAIN(n##0) PLAIN(n##1) PLAIN(n##2) PLAIN(n##3) PLAIN(n##4) PLAIN(n##5) PLAIN(n##6) PLAIN(n##7)

long run(const unsigned char *pc, long acc, long steps)
{
    for (;; steps++)
        switch (*pc++) {
            EIGHT(01) EIGHT(02) EIGHT(03) EIGHT(04);
        case 0:
            acc += help(steps);
            break;
        case 1:
            acc ^= help(acc);
            break;
        }
}

/* { dg-final { scan-function-not run {\tbl\thelp\n(\t[^\n]*\n){0,2}\tld[rp]\t[^\n]*\[sp} } } */
