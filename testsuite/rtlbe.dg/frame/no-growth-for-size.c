/* At -Os an early exit shares the return of the framed path.  */
/* { dg-options "-Os" } */

long work(long);

long early(long x)
{
    if (x == 0)
        return 0;
    return work(x) + 1;
}

/* { dg-final { scan-function early {\tcbz\t.*\tstp\tx29, x30} } } */
/* { dg-final { scan-function-times early {\tret\n} 1 } } */
