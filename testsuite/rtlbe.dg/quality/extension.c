/* A word and its extension share a register, though both are live.  Then no move is left.  */
/* { dg-do run } */

__attribute__((noipa)) unsigned long follow(const unsigned short *next, unsigned at, unsigned mask)
{
    unsigned long sum = 0;
    while ((at = next[at & mask] + 1) < 9)
        sum = sum * 3 ^ at;
    return sum;
}

/* The upper half of WIDE must survive the extension of its lower half.  */
__attribute__((noipa)) long keep_upper(long wide, long *out)
{
    int low = (int)wide;
    __asm__("" : : "r"(low));
    *out = low;
    return wide + (unsigned)low;
}

int main(void)
{
    static const unsigned short next[] = {2, 9, 0, 1};
    long out;
    if (follow(next, 0, 3) != ((3 * 3 ^ 2) * 3 ^ 1) ||
        keep_upper(0x1fffffffe, &out) != 0x2fffffffc || out != -2)
        __builtin_abort();
    return 0;
}
