/* Flags: -O2 */
/* Neighbouring loads and stores that are not paired into ldp and stp. */
#include <stdint.h>
#include <stdio.h>
struct acct {
    uint64_t in, out, fee, cap, lo, hi;
};
__attribute__((noipa)) void kernel(struct acct *restrict a, const struct acct *restrict d,
                                   uint64_t k)
{
    a->in += d->in * k;
    a->fee ^= d->fee >> 3;
    a->lo = a->lo * 5 + d->lo;
    a->out -= d->out * a->in;
    a->cap |= d->cap + a->fee;
    a->hi += d->hi / (k | 1);
}
int main(void)
{
    struct acct a = {1, 2, 3, 4, 5, 6}, d = {7, 8, 900, 10, 11, 120000};
    for (int i = 0; i < 1000; i++)
        kernel(&a, &d, i);
    printf("%lu\n", a.in ^ a.out ^ a.fee ^ a.cap ^ a.lo ^ a.hi);
}
