#include "core/abi/scratch.h"

#include <assert.h>
#include <string.h>

static void find_liveness(scratch_step *steps, size_t count)
{
    abi_registers live = 0;
    for (size_t i = count; i-- > 0;) {
        steps[i].live_after = live;
        live = (live & ~steps[i].writes) | steps[i].reads;
    }
    assert(!live);
}

/* The new names of TEMPORARIES.  */
static abi_registers renamed_set(const scratch_step *step, abi_registers temporaries)
{
    abi_registers set = 0;
    for (; temporaries; temporaries &= temporaries - 1)
        set |= UINT32_C(1) << step->renamed[__builtin_ctz(temporaries)];
    return set;
}

bool scratch_rename(scratch_step *steps, size_t count, abi_registers spare)
{
    find_liveness(steps, count);
    for (size_t i = 0; i < count; i++) {
        scratch_step *step = &steps[i];
        if (i > 0)
            memcpy(step->renamed, steps[i - 1].renamed, sizeof step->renamed);
        abi_registers born = step->writes & ~step->reads;
        abi_registers unused = spare & ~renamed_set(step, (step->live_after | step->reads) & ~born);
        for (; born; born &= born - 1) {
            if (!unused)
                return false;
            step->renamed[__builtin_ctz(born)] = (uint8_t)__builtin_ctz(unused);
            unused &= unused - 1;
        }
    }
    return true;
}
