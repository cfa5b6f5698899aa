/* Size: a short loop and field set-up, where pairs and writeback save words. */
#include <stdint.h>
struct conn {
    void *next, *prev;
    long id, seq;
    int tries, limit;
    const char *name;
    long stamp[4];
};
__attribute__((noipa)) long now(void)
{
    static long t;
    return t += 3;
}
__attribute__((noipa)) int kernel(struct conn *c, const char *name, long id)
{
    int h = 0;
    c->next = c;
    c->id = id;
    c->tries = 0;
    c->name = name;
    c->prev = c;
    c->seq = 0;
    c->limit = 5;
    while (*name)
        h = h * 33 + *name++;
    for (int i = 0; i < 4; i++)
        c->stamp[i] = now();
    return h;
}
