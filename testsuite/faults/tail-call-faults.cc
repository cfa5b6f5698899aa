/* Spoils a guaranteed tail call after every check but verify's has passed.  */
#include "gcc/gcc.h"

#include "gcc/conventions/tail_calls.h"

#include "seeding.h"

WRAP(void, tail_calls_prepare, "_Z18tail_calls_preparev", (void))
{
    real_tail_calls_prepare();
    if (is_seeded("tail-call-returns"))
        for_each_call([](gcall *call) {
            gimple_call_set_must_tail(call, false);
            gimple_call_set_tail(call, false);
        });
}

WRAP(void, prove_nothing_follows, "_Z21prove_nothing_followsPK5gcall", (const gcall *call))
{
    if (is_seeded("tail-call-drops")) {
        gasm *effect = gimple_build_asm_vec("nop", nullptr, nullptr, nullptr, nullptr);
        gimple_asm_set_volatile(effect, true);
        gimple_stmt_iterator at = gsi_for_stmt(const_cast<gcall *>(call));
        gsi_insert_after(&at, effect, GSI_SAME_STMT);
    }
    real_prove_nothing_follows(call);
}
