/* Names a function's result after the variable that it returns.

       float sum = 0;  for (...) sum += ...;  return sum;

   Expansion gives `sum' and the result one pseudo, which knows only that it is the result, so the
   name is read while the function is still in SSA form.  */
#include "gcc/gcc.h"
#include "cfgloop.h"
#include "gimple.h"
#include "gimple-iterator.h"
#include "ssa.h"

#include "gcc/record/parts.h"

/* Of several variables, the one that is assigned in the deepest loop.  */
static struct {
    arena pool;
    const char *name;
    int depth;
    bool disputed; /* Another is assigned as deep.  */
} returned;

static void consider(tree value)
{
    const char *name = user_name(&returned.pool, value);
    if (!name)
        return;
    basic_block block = gimple_bb(SSA_NAME_DEF_STMT(value));
    int depth = block ? bb_loop_depth(block) : 0;
    if (!returned.name || depth > returned.depth) {
        returned.name = words(&returned.pool, "%s", name);
        returned.depth = depth;
        returned.disputed = false;
    } else if (depth == returned.depth && strcmp(name, returned.name)) {
        returned.disputed = true;
    }
}

void explain_before_expansion(void)
{
    returned.name = nullptr;
    if (!optimize || !gimple_in_ssa_p(cfun) || cfun->curr_properties & PROP_rtl)
        return;
    arena_reset(&returned.pool);
    auto_vec<tree, 16> pending;
    for (edge e : EXIT_BLOCK_PTR_FOR_FN(cfun)->preds)
        if (greturn *last = safe_dyn_cast<greturn *>(gsi_stmt(gsi_last_nondebug_bb(e->src))))
            pending.safe_push(gimple_return_retval(last));
    auto_bitmap seen;
    while (!pending.is_empty()) {
        tree value = pending.pop();
        if (!value || TREE_CODE(value) != SSA_NAME ||
            !bitmap_set_bit(seen, SSA_NAME_VERSION(value)))
            continue;
        consider(value);
        gphi *phi = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(value));
        for (unsigned i = 0; phi && i < gimple_phi_num_args(phi); i++)
            pending.safe_push(gimple_phi_arg_def(phi, i));
    }
}

const char *result_name(void)
{
    return returned.disputed ? nullptr : returned.name;
}
