/* Unchanged values are there after a second return, though their slots were free meanwhile.  */
/* { dg-do run } */
#include "pressure.h"

#include <setjmp.h>

static jmp_buf buffer;
static void *builtin_buffer[5];

OPAQUE void leave(int builtin)
{
    PRESSURE;
    trash();
    VERIFY;
    if (builtin)
        __builtin_longjmp(builtin_buffer, 1);
    longjmp(buffer, 1);
}

/* The outer values are dead on the first way out, where new ones want their places.  */
#define RETURNS_TWICE(name, set, builtin)                                                          \
    OPAQUE int name(void)                                                                          \
    {                                                                                              \
        PRESSURE;                                                                                  \
        if (set) {                                                                                 \
            VERIFY;                                                                                \
            return 1;                                                                              \
        } else {                                                                                   \
            PRESSURE;                                                                              \
            STIR;                                                                                  \
            leave(builtin);                                                                        \
            VERIFY;                                                                                \
            return 0;                                                                              \
        }                                                                                          \
    }

RETURNS_TWICE(with_library, setjmp(buffer), 0)
RETURNS_TWICE(with_builtin, __builtin_setjmp(builtin_buffer), 1)

int main(void)
{
    PRESSURE;
    CHECK(with_library() && with_builtin());
    VERIFY;
}
