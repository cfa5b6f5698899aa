/* Arguments that only the slow path keeps across calls do not bring its saves to the fast one.  */

long weigh(long, long);

long total(const long *items, long count, long scale)
{
    if (count > scale)
        return scale * 5;
    long sum = 0;
    for (long i = 0; i < count; i++)
        sum += weigh(items[i], scale);
    return sum + count;
}

/* Nothing is saved before the test, and a path returns without restoring anything.  */
/* { dg-final { scan-function total {^((?!sp).)*\tb(gt|le)\t} } } */
/* { dg-final { scan-function total {(\tb(gt|le)\t[^\n]*|:)\n((?!sp|:).)*\tret\n} } } */
/* { dg-final { scan-function-times total {\tstp\tx29, x30} 1 } } */
