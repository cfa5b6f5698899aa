/* A vector of each type is spilled, reloaded, copied and given to an asm.  The target supports some
   modes, such as that of uint64x1_t from GCC 13 on, without an instruction that moves them.  */
/* { dg-do run } */
#include "pressure.h"

#define TEST(element, bytes)                                                                       \
    typedef element element##bytes __attribute__((vector_size(bytes)));                            \
    OPAQUE element##bytes spill_##element##bytes(element##bytes a, element##bytes b,               \
                                                 element##bytes *p, int n)                         \
    {                                                                                              \
        element##bytes loaded = *p, constant = {3};                                                \
        PRESSURE;                                                                                  \
        for (int i = 0; i < n; i++) {                                                              \
            element##bytes old = a;                                                                \
            STIR;                                                                                  \
            __asm__ volatile("" : "+w"(b), "+w"(constant));                                        \
            trash();                                                                               \
            a = b;                                                                                 \
            b = old;                                                                               \
        }                                                                                          \
        VERIFY;                                                                                    \
        __asm__ volatile("" : "+m"(loaded), "+r"(b) : "w"(a), "m"(a));                             \
        p[1] = b;                                                                                  \
        p[2] = loaded;                                                                             \
        p[3] = constant;                                                                           \
        return a;                                                                                  \
    }                                                                                              \
    static void test_##element##bytes(void)                                                        \
    {                                                                                              \
        element##bytes in[2], out[4] = {{5}}, three = {3};                                         \
        for (unsigned i = 0; i < sizeof in; i++)                                                   \
            ((unsigned char *)in)[i] = i + 1;                                                      \
        element##bytes result = spill_##element##bytes(in[0], in[1], out, 3);                      \
        CHECK(!__builtin_memcmp(&result, &in[1], bytes));                                          \
        CHECK(!__builtin_memcmp(&out[1], &in[0], bytes));                                          \
        CHECK(!__builtin_memcmp(&out[2], &out[0], bytes));                                         \
        CHECK(!__builtin_memcmp(&out[3], &three, bytes));                                          \
    }
#define CALL(element, bytes) test_##element##bytes();

#define SIZES(f, element) f(element, 8) f(element, 16)
#define INTEGERS(f) SIZES(f, char) SIZES(f, short) SIZES(f, int) SIZES(f, long)
#define TYPES(f) INTEGERS(f) SIZES(f, __fp16) SIZES(f, float) SIZES(f, double)

TYPES(TEST)

int main(void)
{
    TYPES(CALL)
    return 0;
}
