/* The frame is reported although only one path has it.  */
/* { dg-options "-O2 -fstack-usage" } */

long work(long);

long early(long x)
{
    if (x == 0)
        return 0;
    return work(x) + 1;
}

/* { dg-final { scan-file su {early\t16\tstatic} } } */
