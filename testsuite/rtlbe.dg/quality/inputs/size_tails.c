/* Size: error paths with like tails, and repeated argument set-up. */
#include <stdint.h>
struct rd {
    int pos, err;
};
__attribute__((noipa)) int take(struct rd *r, int bits, int *v)
{
    *v = (r->pos += bits) & 63;
    return r->pos % 97 == 0;
}
__attribute__((noipa)) void fail(struct rd *r, const char *m, int line)
{
    r->err += m[0] + line;
}
#define GET(f, n)                                                                                  \
    if (take(r, n, &v)) {                                                                          \
        fail(r, "short", __LINE__);                                                                \
        return -1;                                                                                 \
    }                                                                                              \
    o[f] = v;
__attribute__((noipa)) int kernel(struct rd *r, int *o)
{
    int v;
    GET(0, 3)
    GET(1, 5)
    GET(2, 1)
    GET(3, 12)
    GET(4, 7)
    GET(5, 2)
    GET(6, 9)
    GET(7, 4)
    return 0;
}
