/* An input that the loop needs again is not tied to the output, which would take a copy.  */
/* { dg-options "-O2 -ftree-vectorize -march=armv8.2-a+sve" } */

void choose(int *restrict out, const int *restrict test, const int *restrict in, int other, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = test[i] ? !in[i] : other;
}

/* { dg-final { scan-assembler-not {\tmov\tz\d+\.d, z} } } */
