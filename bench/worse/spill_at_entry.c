/* The fast path is a bare tail call, and a spill at the entry would cost it a frame.  */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct obj {
    void *next;
    char tag, mark, extra, small;
    unsigned hash;
    size_t len;
    char text[1];
};
struct state {
    long a, b, c;
    struct {
        char pad[96];
        unsigned seed;
    } * g;
};
struct obj *intern(struct state *, const char *, size_t), *make(struct state *, int, size_t);
_Noreturn void too_big(struct state *);
__attribute__((noipa)) struct obj *kernel(struct state *s, const char *src, size_t n)
{
    if (n <= 40)
        return intern(s, src, n);
    if (__builtin_expect(n >= 0x7fffffffffffffdful, 0))
        too_big(s);
    unsigned seed = s->g->seed;
    struct obj *o = make(s, 20, n + 25);
    o->hash = seed;
    o->extra = 0;
    o->text[n] = 0;
    o->len = n;
    o->small = -1;
    memcpy(o->text, src, n);
    return o;
}
__attribute__((noipa)) struct obj *make(struct state *s, int tag, size_t n)
{
    return calloc(1, n + 8);
}
__attribute__((noipa)) struct obj *intern(struct state *s, const char *src, size_t n)
{
    return make(s, 4, 32);
}
__attribute__((noipa)) _Noreturn void too_big(struct state *s)
{
    abort();
}
int main(void)
{
    static char text[64];
    struct state s = {.g = calloc(1, 128)};
    size_t sum = 0;
    for (int i = 0; i < 1000; i++)
        sum += kernel(&s, text, i % 10 ? 7 : 50)->len;
    printf("%zu\n", sum);
}
