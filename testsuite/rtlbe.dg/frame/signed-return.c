/* Only a path that has signed the return address may authenticate it.  */
/* { dg-options "-O2 -march=armv8.3-a -mbranch-protection=pac-ret" } */

long work(long);

long early(long x)
{
    if (x == 0)
        return 0;
    return work(x) + 1;
}

/* { dg-final { scan-function-times early {\tretaa\n} 1 } } */
/* { dg-final { scan-function-times early {\tret\n} 1 } } */
