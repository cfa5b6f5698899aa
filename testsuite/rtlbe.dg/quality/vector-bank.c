/* Integers that come from vector registers and go back to them are computed there.  */

typedef long lane __attribute__((vector_size(8)));

lane select_bits(lane mask, lane a, lane b)
{
    long inverse = -a[0];
    return (lane){((inverse ^ b[0]) & mask[0]) ^ b[0]};
}

/* { dg-final { scan-assembler-not {\t(fmov|umov)\t[xw]} } } */
