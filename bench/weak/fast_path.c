/* A buffer that is seldom full: the common path should run without a frame.  */
#include <stdio.h>

struct buffer {
    long *next, *end, store[256], flushed;
};

__attribute__((noipa)) void flush(struct buffer *b)
{
    while (b->next != b->store)
        b->flushed += *--b->next;
}

__attribute__((noipa)) long *kernel(struct buffer *b, long key, long value)
{
    if (__builtin_expect(b->next == b->end, 0))
        flush(b);
    long *slot = b->next;
    slot[0] = key;
    slot[1] = value;
    b->next = slot + 2;
    return slot;
}

int main(void)
{
    static struct buffer b = {b.store, b.store + 256};
    for (int i = 0; i < 1000; i++)
        kernel(&b, i, i * i);
    printf("%ld\n", b.flushed);
}
