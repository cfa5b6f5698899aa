/* Variable tracking needs alias analysis to have run, in unoptimised code too.  */
/* { dg-variants "-O0 -g -fvar-tracking" "-O0 -g -fvar-tracking-assignments -fvar-tracking" } */

int add(int *a, int b)
{
    return *a + b;
}

/* { dg-final { scan-assembler {\.debug_info} } } */
