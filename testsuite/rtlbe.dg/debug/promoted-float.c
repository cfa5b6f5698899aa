/* Without a prototype a float arrives as a double, so its register does not show it on entry.  */
/* { dg-options "-O2 -g -std=gnu89 -dA" } */
float keep(x)
float x;
{
    return x;
}

/* { dg-final { scan-assembler-not {DEBUG x => v0} } } */
