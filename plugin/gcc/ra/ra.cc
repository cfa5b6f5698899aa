/* The allocation pass, which stands for GCC's `ira' and `reload': read the function, decide, lay
   out the frame, write back, and leave GCC's own records as later passes expect them.  */
#include "gcc/gcc.h"

#include "gcc/check/allocation.h"
#include "gcc/ra/crossing.h"
#include "gcc/ra/decide.h"
#include "gcc/ra/duties.h"
#include "gcc/ra/write.h"
#include "gcc/record.h"

void ra_run(const pass_context *context)
{
    make_crossing_jumps_direct();
    ra_check *check = context->verify ? ra_check_begin() : nullptr;
    poly_int64 frame_before = frame_offset;
    prepare_function();

    legaliser fixes = {context->scratch, {}, {}, false, false};
    reading r;
    stack_layout stack = decide(&r, &fixes, context);
    if (explanation_wanted() && !seen_error())
        explain_allocation(&r, &stack.settled.allocation, &stack);

    reload_completed = 1;
    ra_writer w = {&r, &stack.settled.allocation, &stack, nullptr};
    write_debug_locations(&w);
    write_code(&w);
    diagnose_frame();
    if (check && seen_error())
        ra_check_abandon(check);
    else if (check)
        ra_check_end(check, frame_offset, frame_before);
    /* GCC's new dataflow can then reuse the memory.  */
    arena_reset(context->scratch);
    publish_eliminations();
    hand_back();
}
