/* An intrinsic gives the same result with a constant operand as with that value in a variable.  The
   constants are those that GCC's cse folds away, so that the target's patterns seldom meet them.  */
/* { dg-do run } */
#include <arm_neon.h>
#include <stdlib.h>

#define SIGN(type) ((type)(1ULL << (8 * sizeof(type) - 1)))

#define WITH(operation, type, constant)                                                            \
    if (operation(x, constant) != opaque_##operation(x, constant) ||                               \
        operation(constant, x) != opaque_##operation(constant, x))                                 \
        abort();

#define DEFINE(operation, type)                                                                    \
    __attribute__((noipa)) static type opaque_##operation(type a, type b)                          \
    {                                                                                              \
        return operation(a, b);                                                                    \
    }                                                                                              \
    __attribute__((noipa)) static void check_##operation(type x)                                   \
    {                                                                                              \
        WITH(operation, type, 0)                                                                   \
        WITH(operation, type, 1)                                                                   \
        WITH(operation, type, (type)~0)                                                            \
        WITH(operation, type, (type)4095)                                                          \
        WITH(operation, type, SIGN(type))                                                          \
        WITH(operation, type, (type)~SIGN(type))                                                   \
    }

#define WIDTHS(EACH, operation, letter, type)                                                      \
    EACH(operation##b_##letter##8, type##8_t)                                                      \
    EACH(operation##h_##letter##16, type##16_t)                                                    \
    EACH(operation##s_##letter##32, type##32_t)                                                    \
    EACH(operation##d_##letter##64, type##64_t)

#define OPERATIONS(EACH)                                                                           \
    WIDTHS(EACH, vqadd, u, uint)                                                                   \
    WIDTHS(EACH, vqadd, s, int)                                                                    \
    WIDTHS(EACH, vqsub, u, uint)                                                                   \
    WIDTHS(EACH, vqsub, s, int)                                                                    \
    EACH(vqdmulhs_s32, int32_t)                                                                    \
    EACH(vqshld_s64, int64_t)                                                                      \
    EACH(vrshld_s64, int64_t)

OPERATIONS(DEFINE)

int main(void)
{
    static const int64_t values[] = {0, 1, -1, -16, INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN};
#define CHECK(operation, type) check_##operation((type)values[i]);
    for (unsigned i = 0; i < sizeof values / sizeof *values; i++) {
        OPERATIONS(CHECK)
    }
    return 0;
}
