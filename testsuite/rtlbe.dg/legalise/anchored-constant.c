/* A tuple's constant comes from the pool, through a section anchor, and the checker follows it.  */
/* { dg-do run } */
#include <arm_neon.h>

#include "pressure.h"

OPAQUE void store(uint64_t *to)
{
    uint64x1x2_t pair = {{{1}, {3}}};
    vst2_u64(to, pair);
}

int main(void)
{
    uint64_t words[2];
    store(words);
    CHECK(words[0] == 1 && words[1] == 3);
}
