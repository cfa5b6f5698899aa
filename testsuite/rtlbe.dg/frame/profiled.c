/* The profiler's call comes after a whole prologue.  */
/* { dg-options "-O2 -pg dump=epilogue" } */

long work(long);

long early(long x)
{
    if (x == 0)
        return 0;
    return work(x) + 1;
}

/* { dg-final { scan-function early {^((?!\tcbn?z).)*\tstp\tx29, x30((?!\tcbn?z).)*_mcount} } } */
/* { dg-final { scan-file c.*.rtlbe_epilogue {whole function: the profiler} } } */
