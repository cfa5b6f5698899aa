/* __builtin_eh_return leaves through the one epilogue, which adjusts the stack.  */
/* { dg-options "-O2" } */

void unwind(long adjustment, void *handler)
{
    if (!handler)
        return;
    __builtin_eh_return(adjustment, handler);
}

/* { dg-final { scan-function unwind {^((?!\tcbn?z).)*\tstp\tx0, x1} } } */
/* { dg-final { scan-function unwind {\tadd\tsp, sp, x[45]} } } */
