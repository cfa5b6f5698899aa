/* The allocation pass, which stands for GCC's `ira' and `reload': read the function, decide, lay
   out the frame, write back, and leave GCC's own records as later passes expect them.  */
#include "gcc/gcc.h"

#include "gcc/internals/internals.h"
#include "gcc/ra/crossing.h"
#include "gcc/ra/decide.h"
#include "gcc/ra/duties.h"
#include "gcc/ra/write.h"
#include "gcc/record.h"

static void run(const pass_context *context)
{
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
}

static void finish(const pass_context *context)
{
    /* GCC's new dataflow can then reuse the memory.  */
    arena_reset(context->scratch);
    publish_eliminations();
    hand_back();
}

const pass_entry ra_entry = {run, [](const pass_context *) { make_crossing_jumps_direct(); },
                             finish, restore_gcc_allocator};
