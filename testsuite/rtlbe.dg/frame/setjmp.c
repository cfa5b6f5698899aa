/* A function that calls setjmp keeps one frame, with all its saves, to the exit.  */
/* { dg-options "-O2 dump=epilogue" } */

#include <setjmp.h>

extern jmp_buf target;
long work(long);

long guarded(long x)
{
    if (x == 0)
        return 0;
    if (setjmp(target))
        return 1;
    return work(1) + work(2);
}

/* { dg-final { scan-file c.*.rtlbe_epilogue {only an exit may take this frame down} } } */
/* { dg-final { scan-file-not c.*.rtlbe_epilogue {saved apart|stands in} } } */
