/* From GCC 13, vectors and tuples stay in vector registers without Advanced SIMD, though no
   instruction then copies one such register whole.  */
/* { dg-do run } */
/* { dg-require-gcc 13 } */
/* { dg-options "-march=armv8-a+nosimd" } */
/* { dg-options-from-gcc 14 "-mearly-ra=none" } */
#include <arm_neon.h>

#define CHECK_ROTATION(type)                                                                       \
    __attribute__((noipa)) type rotate_##type(type a, type b, int turns)                           \
    {                                                                                              \
        while (turns--) {                                                                          \
            type held = a;                                                                         \
            a = b;                                                                                 \
            b = held;                                                                              \
            __asm__("" : "+w"(a), "+w"(b));                                                        \
        }                                                                                          \
        return b;                                                                                  \
    }                                                                                              \
    static void check_##type(void)                                                                 \
    {                                                                                              \
        type given[2], found[2];                                                                   \
        for (unsigned i = 0; i < sizeof given; i++)                                                \
            ((unsigned char *)given)[i] = i + 1;                                                   \
        found[0] = rotate_##type(given[0], given[1], 3);                                           \
        found[1] = rotate_##type(given[0], given[1], 4);                                           \
        if (__builtin_memcmp(given, found, sizeof given))                                          \
            __builtin_abort();                                                                     \
    }

typedef _Decimal128 decimal;

CHECK_ROTATION(decimal)
CHECK_ROTATION(int32x4_t)
CHECK_ROTATION(int32x2x2_t)
CHECK_ROTATION(int32x4x2_t)
CHECK_ROTATION(int32x4x3_t)

int main(void)
{
    check_decimal();
    check_int32x4_t();
    check_int32x2x2_t();
    check_int32x4x2_t();
    check_int32x4x3_t();
    return 0;
}
