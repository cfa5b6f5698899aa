/* Only the framed path pushes and pops the shadow call stack.  */
/* { dg-require-gcc 12 } */
/* { dg-options "-O2 -fsanitize=shadow-call-stack -ffixed-x18 -fno-exceptions" } */

long work(long);

long early(long x)
{
    if (x == 0)
        return 0;
    return work(x) + 1;
}

/* { dg-final { scan-function early {\tcbn?z\t.*\tstr\tx30, \[x18\], #?8} } } */
/* { dg-final { scan-function-times early {\tldr\tx30, \[x18, #?-8\]!} 1 } } */
