#include "gcc/gcc.h"
#include "ira.h"
#include "reload.h"

#include "gcc/internals/internals.h"

/* Calls ACTION while the function seems to have no blocks.  */
template <typename action> static void without_blocks(action call)
{
    basic_block entry = ENTRY_BLOCK_PTR_FOR_FN(cfun), first = entry->next_bb;
    entry->next_bb = EXIT_BLOCK_PTR_FOR_FN(cfun);
    call();
    entry->next_bb = first;
}

void choose_frame_pointer(void)
{
    df ? ira_setup_eliminable_regset() : without_blocks(ira_setup_eliminable_regset);
}

/* The routine finds the soft frame pointer only while allocation seems unfinished.  */
void publish_eliminations(void)
{
    ira_use_lra_p = false;
    max_regno = max_reg_num();
    if (write_symbols == NO_DEBUG && !flag_var_tracking)
        return;
    start_sequence();
    reload_completed = 0;
    /* The layout stands.  Made again, it would miss what only the instructions show.  */
    auto *lay_out = targetm.compute_frame_layout;
    targetm.compute_frame_layout = [] {};
    grow_reg_equivs();
    without_blocks(calculate_elim_costs_all_insns);
    targetm.compute_frame_layout = lay_out;
    vec_free(reg_equivs);
    reload_completed = 1;
    end_sequence();
}

void restore_gcc_allocator(void)
{
    ira_use_lra_p = targetm.lra_p();
}
