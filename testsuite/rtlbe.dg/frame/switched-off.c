/* -fno-shrink-wrap puts the prologue first.  */
/* { dg-options "-O2 -fno-shrink-wrap" } */

long work(long);

long early(long x)
{
    if (x == 0)
        return 0;
    return work(x) + 1;
}

/* { dg-final { scan-function early {^((?!\tcbn?z).)*\tstp\tx29, x30} } } */
