/* The count is part of a value that no register can hold, and lies under another subreg.  */
/* { dg-options "-O2 -fno-tree-ter -fno-dce -fno-dse" } */
typedef long wide __attribute__((vector_size(32)));

void shift(wide v, wide *out, int rounds)
{
    do {
        v[2] <<= v[2] & 63;
        v[3] &= 0x1234;
        v += (wide){rounds};
    } while (--rounds);
    *out = v;
}
