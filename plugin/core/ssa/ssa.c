#include "core/ssa/ssa.h"
#include "core/cfg/frontier.h"

typedef struct assigners {
    arena *pool;
    block_id *latest; /* By variable.  */
    id_vec *blocks;   /* By variable.  Empty unless there are several.  */
} assigners;

static void add_assigner(assigners *a, var_id var, block_id block)
{
    if (a->latest[var] != NO_ID && a->latest[var] != block) {
        if (!a->blocks[var].len)
            VEC_PUSH(a->pool, a->blocks[var], a->latest[var]);
        VEC_PUSH(a->pool, a->blocks[var], block);
    }
    a->latest[var] = block;
}

static assigners find_assigners(const ssa_form *ssa)
{
    const ex_function *fn = ssa->fn;
    assigners a = {fn->pool, ARENA_ONES(fn->pool, block_id, ssa->calls + 1),
                   ARENA_ZERO(fn->pool, id_vec, ssa->calls + 1)};
    a.latest[ssa->memory] = a.latest[ssa->calls] = fn->graph.entry;
    VEC_EACH (insn, fn->insns) {
        if (insn->traits & EX_BARRIER)
            add_assigner(&a, ssa->memory, insn->block);
        if (insn->traits & EX_CALLS)
            add_assigner(&a, ssa->calls, insn->block);
        for (node_id id = insn->traits & EX_ASSIGNS ? insn->end - 1 : insn->first; id < insn->end;
             id++) {
            const ex_node *node = ex_at(fn, id);
            if (node->operation == EX_STORE)
                add_assigner(&a, ssa->memory, insn->block);
            else if (node->operation == EX_SET && ex_is_pseudo(fn, (var_id)node->label))
                add_assigner(&a, (var_id)node->label, insn->block);
        }
    }
    return a;
}

static void place_phis(ssa_form *ssa)
{
    const ex_function *fn = ssa->fn;
    dom_frontiers frontiers = dom_find_frontiers(&fn->graph, &ssa->dom, fn->pool);
    assigners a = find_assigners(ssa);
    for (var_id var = fn->first_pseudo; var <= ssa->calls; var++) {
        uint32_t count = dom_close_frontiers(&frontiers, a.blocks[var].at, a.blocks[var].len);
        for (uint32_t i = 0; i < count; i++)
            VEC_PUSH(fn->pool, ssa->phis[frontiers.closure[i]], var);
    }
}

void ssa_build(ssa_form *ssa, const ex_function *fn)
{
    *ssa = (ssa_form){.fn = fn,
                      .order = cfg_walk(&fn->graph, fn->pool),
                      .memory = fn->vars.len,
                      .calls = fn->vars.len + 1,
                      .phis = ARENA_ZERO(fn->pool, id_vec, fn->graph.n_blocks),
                      .current = {.pool = fn->pool}};
    ssa->dom = dom_build(&fn->graph, &ssa->order, fn->pool);
    VEC_RESERVE(fn->pool, ssa->names, fn->insns.len);
    if (!fn->has_hidden_edges)
        place_phis(ssa);
}

static name_id add_name(ssa_form *ssa, var_id var, insn_id insn, bool is_passing)
{
    VEC_PUSH(ssa->fn->pool, ssa->names, {var, ssa->block, insn, is_passing ? ssa->era : NO_ID});
    scoped_set(&ssa->current, var, ssa->names.len - 1);
    return ssa->names.len - 1;
}

name_id ssa_assign(ssa_form *ssa, var_id var, insn_id insn)
{
    return add_name(ssa, var, insn, !ex_is_pseudo(ssa->fn, var) || ssa->fn->has_hidden_edges);
}

name_id ssa_name_afresh(ssa_form *ssa, var_id var)
{
    return add_name(ssa, var, NO_ID, true);
}

void ssa_enter(ssa_form *ssa, block_id block)
{
    const ex_function *fn = ssa->fn;
    scoped_enter(&ssa->current, ssa->dom.depth[block]);
    ssa->block = block;
    ssa->era++;
    VEC_EACH (var, ssa->phis[block])
        ssa_assign(ssa, *var, NO_ID);
    if (block != fn->graph.entry)
        return;
    ssa_assign(ssa, ssa->memory, NO_ID);
    ssa_assign(ssa, ssa->calls, NO_ID);
    for (unsigned i = 0; i < 2; i++)
        if (!fn->vars.at[fn->frame_pointers[i]].n_writes)
            add_name(ssa, fn->frame_pointers[i], NO_ID, false);
}
