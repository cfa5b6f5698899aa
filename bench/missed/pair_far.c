/* Flags: -O2 */
/* Neighbouring fields beyond the reach of an ldp offset. */
#include <stdint.h>
#include <stdio.h>
struct dev {
    char ring[2048];
    uint64_t s[8];
};
__attribute__((noipa)) uint64_t kernel(struct dev *d, uint64_t x)
{
    uint64_t a = d->s[0], b = d->s[1], c = d->s[2], e = d->s[3], f = d->s[4], g = d->s[5],
             h = d->s[6], i = d->s[7];
    d->s[0] = b + x;
    d->s[1] = c ^ a;
    d->s[2] = e * x;
    d->s[3] = f - b;
    d->s[4] = g | c;
    d->s[5] = h * e;
    d->s[6] = i ^ f;
    d->s[7] = a - g;
    return h + i;
}
int main(void)
{
    static struct dev d = {{0}, {1, 2, 3, 4, 5, 6, 7, 8}};
    uint64_t s = 0;
    for (int i = 0; i < 1000; i++)
        s += kernel(&d, i);
    printf("%lu\n", s);
}
