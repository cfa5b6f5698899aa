/* An access out of bounds may fall among the spills.  It is still the program's own, whether its
   address is written out or comes from a base that is made again.  */
/* { dg-options "-w" } */
/* { dg-variants "-O1" "-O2" "-O3" "-O2 alloc=fast" } */
#include "pressure.h"

void use(long *);

#define BELOW(n) sum += local[-n];

long direct(void)
{
    long local[4], sum = 0;
    PRESSURE;
    use(local);
    STIR;
    BELOW(2) BELOW(9) BELOW(20);
    VERIFY;
    return sum;
}

long through_base(int n, volatile int *flag)
{
    long far[600], local[4], sum = 0;
    use(far);
    for (int i = 0; i < n; i++) {
        PRESSURE;
        use(local);
        STIR;
        VERIFY;
        if (*flag) {
            BELOW(2) BELOW(9) BELOW(20) BELOW(602) BELOW(609);
            sum += local[i] + local[n];
        }
    }
    return sum;
}
