/* usage: overflow SHAPE [intact]
   Fills a dynamic array as far as the saved return address, or with `intact` only to its end.  */
#include <stdlib.h>

static int intact;

__attribute__((noipa)) static void fill(void *array, int size, void *return_address)
{
    volatile unsigned long *word = array, address = (unsigned long)return_address;
    if (intact) {
        __builtin_memset(array, 'A', size);
        return;
    }
    while ((*word ^ address) << 16)
        *word++ = 0x4141414141414141;
    *word = 0x4141414141414141;
}
#define FILL(array, size) fill(array, size, __builtin_return_address(0))

__attribute__((noipa)) static void array(int size)
{
    char bytes[size];
    FILL(bytes, size);
}

__attribute__((noipa)) static void block(int size)
{
    FILL(__builtin_alloca(size), size);
}

/* Shrink-wrapping would like to spare the first path its frame.  */
__attribute__((noipa)) static int early_exit(int size)
{
    if (__builtin_expect(size < 0, 1))
        return 1;
    char bytes[size];
    FILL(bytes, size);
    return 0;
}

__attribute__((noipa)) static void many(long a, long b, long c, long d, long e, long f, long g,
                                        long h, long i, long j, long k)
{
}

/* The canary shares an area with arguments on the stack.  */
__attribute__((noipa)) static void outgoing(int size)
{
    volatile char large[70001];
    large[size] = 0;
    many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
    FILL(__builtin_alloca(size * 3000), size * 3000);
    many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
}

#pragma GCC target "+sve"

/* This one saves vectors and predicates below its frame pointer.  */
__attribute__((noipa)) static __SVInt8_t saves_vectors(__SVInt8_t vector, int size)
{
    char bytes[size];
    FILL(bytes, size);
    return vector;
}

__attribute__((noipa)) static void scalable(int size)
{
    __SVInt8_t vector;
    __asm__ volatile("" : "=m"(vector));
    char bytes[size];
    FILL(bytes, size);
}

__attribute__((noipa)) static void call_saves_vectors(int size)
{
    __SVInt8_t vector;
    long kept;
    __asm__ volatile("dup z8.d, 77; dup %0.b, 1" : "=w"(vector) : : "z8");
    saves_vectors(vector, size);
    __asm__ volatile("fmov %0, d8" : "=r"(kept));
    if (kept != 77)
        abort();
}

int main(int count, char **arguments)
{
    intact = count > 2;
    void (*const shapes[])(int) = {array,    block,    (void (*)(int))early_exit,
                                   outgoing, scalable, call_saves_vectors};
    shapes[atoi(arguments[1])](32);
}
