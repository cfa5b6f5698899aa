/* A partial SVE vector is spread over its register, but its first element is read as a scalar from
   the low end.  The vectoriser does so to find a counter's value when it leaves a loop early.  */
/* { dg-variants "-O3 -msve-vector-bits=256" "-O3 -msve-vector-bits=512" "-O3" } */
/* { dg-options "-march=armv8.2-a+sve" } */

void fill(long *);

int first_other(long wanted)
{
    long wide[32];
    fill(wide);
    for (int i = 0; i < 32; i++)
        if (wide[i] != wanted)
            return i;
    return -1;
}
