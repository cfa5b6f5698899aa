/* What expansion computes twice is computed once, and constants come from their neighbours.  */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-options-from-gcc 15 "-fno-tree-vectorize" } */
#include <stdint.h>
#define F __attribute__((noipa))

struct far {
    char gap[70000];
    int a, b;
};

F int one_base(struct far *p, int n)
{
    if (p->a > n)
        return p->b;
    p->b = n;
    return 0;
}
/* { dg-final { scan-function-times one_base {\tadd\t} 1 } } */

F uint64_t take(uint64_t a, uint64_t b)
{
    return a - b;
}

F uint64_t neighbours(void)
{
    return take(0x123456789abc1080, 0x123456789abc1040);
}
/* { dg-final { scan-function-times neighbours {\tmovk\t} 3 } } */

struct tables {
    int head[300];
    short weights[256];
    char gap[70000];
    int far[256];
};

F long bases(const struct tables *t, const unsigned char *p, const unsigned char *end)
{
    long sum = 0;
    do {
        unsigned long i = *p;
        sum ^= t->weights[i] ^ t->far[i];
    } while (++p != end);
    return sum;
}
/* { dg-final { scan-function-not bases {\.L\d+:.*\tadd\t.*\tbne} } } */

F void invariants(float *restrict out, const float *in, const float *taps, long n)
{
    for (long i = 0; i < n; i++, in += 3) {
        float sum = 0;
#pragma GCC unroll 3
        for (int t = 0; t < 3; t++)
            sum += in[t] * taps[t];
        out[i] = sum;
    }
}
/* { dg-final { scan-function-not invariants {\.L\d+:.*\[x2.*\tbne} } } */

typedef int lanes __attribute__((vector_size(16)));

F int first_lane(lanes a, lanes b)
{
    lanes product = a * b;
    return product[0] ? product[1] : product[2];
}
/* { dg-final { scan-function-times first_lane {\tmul\t} 1 } } */

F int counts_zeros(unsigned a)
{
    return a ? __builtin_ctz(a) : 32;
}
/* { dg-final { scan-function-not counts_zeros {\tcmp\t} } } */

struct triple {
    int a, b, c;
};

F struct triple no_frame(int a, int b)
{
    return (struct triple){a, b, a - b};
}
/* { dg-final { scan-function-not no_frame {sp} } } */

struct shorts {
    short a, b, c;
};

F struct shorts negative_pieces(int a)
{
    return (struct shorts){a, -2, a};
}

int main(void)
{
    static struct far f = {.a = 5, .b = 6};
    static struct tables t = {.weights = {1, -2}, .far = {4, 8}};
    static const unsigned char text[] = {0, 1};
    float sum;
    invariants(&sum, (float[]){1, 2, 3}, (float[]){4, 5, 6}, 1);
    invariants(&sum, 0, 0, 0);
    struct triple u = no_frame(-1, 2);
    struct shorts s = negative_pieces(-3);
    return sum != 32 || one_base(&f, 4) != 6 || neighbours() != 64 ||
           bases(&t, text, text + 2) != (5 ^ -2 ^ 8) || u.a != -1 || u.b != 2 || u.c != -3 ||
           s.a != -3 || s.b != -2 || s.c != -3;
}
