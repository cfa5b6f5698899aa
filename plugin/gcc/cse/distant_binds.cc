/* GCC's dataflow resets a debug bind that names a pseudo which died before the bind's block.  Its
   `cse1' forestalls that, and so must we.  Without liveness to go by, that is done for each pseudo
   that the block neither has set nor goes on to read:

       r95 = x2                    r95 = x2
                                   debug D#1 => r95
     L1:                  =>     L1:
       debug a => r95 + 1          debug a => D#1 + 1

   Only a pseudo with one assignment is treated so.  One with several is seldom dead.  */
#include "gcc/gcc.h"

#include "gcc/cse/cse_session.h"
#include "gcc/editing.h"

struct pseudo_facts {
    rtx_insn *setter; /* Null unless it is the only one.  */
    rtx name;
    int read_in; /* The block in which the walk last met a read.  */
};

static void name_at_setter(pseudo_facts *facts, basic_block block, rtx_insn *bind)
{
    bool has_changed = false;
    walk_rtl(&INSN_VAR_LOCATION_LOC(bind), [&](rtx *place) {
        pseudo_facts *own = REG_P(*place) ? &facts[REGNO(*place)] : nullptr;
        if (!own || !own->setter || own->read_in == block->index ||
            BLOCK_FOR_INSN(own->setter) == block)
            return true;
        if (!own->name) {
            own->name = make_debug_expr_from_rtl(*place);
            emit_debug_insn_after(debug_binding(own->name, *place), own->setter);
        }
        *place = own->name;
        has_changed = true;
        return false;
    });
    if (has_changed)
        df_insn_rescan(bind);
}

void protect_distant_binds(cse_session *s)
{
    const ex_function *fn = &s->fn;
    pseudo_facts *facts = ARENA_ZERO(fn->pool, pseudo_facts, max_reg_num());
    for (insn_id id = 0; id < fn->insns.len; id++)
        if ((fn->insns.at[id].traits & (EX_ASSIGNS | EX_GONE)) == EX_ASSIGNS) {
            var_id var = ex_assigned(fn, id);
            if (ex_is_pseudo(fn, var) && fn->vars.at[var].n_writes == 1)
                facts[var].setter = s->rtl.at[id];
        }
    basic_block block;
    rtx_insn *insn;
    FOR_EACH_BB_FN (block, cfun)
        FOR_BB_INSNS_REVERSE (block, insn)
            if (DEBUG_BIND_INSN_P(insn))
                name_at_setter(facts, block, insn);
            else if (NONDEBUG_INSN_P(insn))
                each_expression(PATTERN(insn), [&](rtx x) {
                    if (REG_P(x))
                        facts[REGNO(x)].read_in = block->index;
                });
}
