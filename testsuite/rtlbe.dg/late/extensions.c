/* Extensions go where the value is extended already, or where a neighbour can make them.  */
/* { dg-do run } */
/* { dg-options "-O2" } */
#define F __attribute__((noipa))

F void into_addresses(float *a, int i, float x)
{
    a[i] += x;
}
/* { dg-final { scan-function-not into_addresses {\tsxtw} } } */

F void unread(unsigned char *p, unsigned a, unsigned b)
{
    unsigned char low = a, high = b >> 9;
    *p = a > 255 ? high : low;
}
/* { dg-final { scan-function-not unread {\tand\t} } } */

/* Only the value from the caller needs extending.  */
F unsigned chain(const unsigned short *next, const char *text, unsigned at)
{
    while (text[at] != text[at + 1UL])
        at = next[at & 7];
    return at;
}
/* { dg-final { scan-function-not chain {\.L\d+:\n\tuxtw} } } */

/* Negative values keep theirs.  */
F long walk(const int *next, int at, int n)
{
    long sum = 0;
    while (n--) {
        sum += next[at] * (long)at;
        if (sum & 1)
            at = -at + 1;
    }
    return sum;
}

int main(void)
{
    float a[] = {1, 2, 3};
    unsigned char byte;
    static const int next[] = {3, 5, 7, 9, 11, 13};
    into_addresses(a + 2, -2, 4);
    unread(&byte, 300, 0x5432 << 9);
    return a[0] != 5 || byte != 0x32 || chain((unsigned short[]){2, 0, 1}, "abbc", 0) != 1 ||
           walk(next + 2, -1, 3) != -5 + 22 - 5;
}
