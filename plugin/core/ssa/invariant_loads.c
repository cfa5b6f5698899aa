#include "core/ssa/invariant_loads.h"

/* A larger loop is left alone, so that each load asks the alias oracle only a few questions.  */
enum { MOST_BLOCKS = 32, MOST_STORES = 32 };

/* What a loop, with its inner loops, does to memory.  */
typedef struct loop_memory {
    id_vec stores;
    uint32_t n_blocks;
    bool is_opaque; /* It has a barrier, or is too large.  */
} loop_memory;

/* Adds BLOCK to LOOP's memory.  */
static void add_block(const ex_function *fn, loop_memory *loop, block_id block)
{
    loop->is_opaque |= ++loop->n_blocks > MOST_BLOCKS;
    for (insn_id id = fn->blocks[block].first; !loop->is_opaque && id < fn->blocks[block].end;
         id++) {
        const ex_insn *insn = &fn->insns.at[id];
        for (node_id node = insn->first; !(insn->traits & EX_ASSIGNS) && node < insn->end; node++)
            if (ex_at(fn, node)->operation == EX_STORE)
                VEC_PUSH(fn->pool, loop->stores, node);
        loop->is_opaque = insn->traits & EX_BARRIER || loop->stores.len > MOST_STORES;
    }
}

static void survey(load_finder *f)
{
    const loop_forest *forest = &f->room->loops;
    f->loops = ARENA_ZERO(f->fn->pool, loop_memory, forest->n_loops);
    for (block_id b = 0; b < f->fn->graph.n_blocks; b++)
        for (loop_id loop = forest->innermost[b]; loop != LOOP_ROOT && !f->loops[loop].is_opaque;
             loop = forest->loops[loop].parent)
            add_block(f->fn, &f->loops[loop], b);
    /* That left out what lies round an opaque loop.  */
    for (loop_id loop = forest->n_loops - 1; loop != LOOP_ROOT; loop--)
        f->loops[forest->loops[loop].parent].is_opaque |= f->loops[loop].is_opaque;
}

/* True if every path from HEADER comes to BLOCK, and none goes back or out before that.  */
static bool is_inevitable(const load_finder *f, block_id header, block_id block)
{
    const cfg_graph *graph = &f->fn->graph;
    const cfg_order *order = &f->n->ssa.order;
    uint32_t goal = order->rpo_index[block];
    if (goal - order->rpo_index[header] > MOST_BLOCKS)
        return false;
    for (uint32_t i = order->rpo_index[header]; i < goal; i++) {
        if (!cfg_n_succs(graph, order->rpo[i]))
            return false;
        CFG_EACH_SUCC (e, graph, order->rpo[i])
            if (order->rpo_index[graph->edges[*e].to] - i - 1 >= goal - i)
                return false;
    }
    return true;
}

static block_id preheader(const load_finder *f, block_id block)
{
    const loop_forest *forest = &f->room->loops;
    return f->n->ssa.dom.idom[forest->loops[forest->innermost[block]].header];
}

static bool is_invariant(load_finder *f, insn_id insn)
{
    const ex_function *fn = f->fn;
    ssa_form *ssa = &f->n->ssa;
    const loop_forest *forest = &f->room->loops;
    loop_id loop = forest->innermost[ssa->block];
    if (loop == LOOP_ROOT || forest->loops[loop].irreducible ||
        cfg_n_succs(&fn->graph, preheader(f, ssa->block)) != 1)
        return false;
    node_id load = ex_source(fn, insn);
    load -= ex_at(fn, load)->operation != EX_LOAD;
    for (node_id id = fn->insns.at[insn].first; id < load; id++) {
        const ex_node *node = ex_at(fn, id);
        if (node->operation == EX_UNKNOWN || node->operation == EX_LOAD)
            return false;
        if (node->operation != EX_READ)
            continue;
        name_id current = ssa_current(ssa, (var_id)node->label);
        const ssa_name *name = &ssa->names.at[current];
        if (name->era != NO_ID || loop_contains_block(forest, loop, name->block))
            return false;
    }
    if (!f->loops)
        survey(f);
    if (f->loops[loop].is_opaque || !is_inevitable(f, forest->loops[loop].header, ssa->block))
        return false;
    VEC_EACH (store, f->loops[loop].stores)
        if (fn->host->may_conflict(fn, *store, load))
            return false;
    return vn_passes_recent_stores(f->n, load);
}

bool loads_note(load_finder *f, insn_id insn)
{
    if (!is_invariant(f, insn))
        return false;
    VEC_PUSH(f->fn->pool, f->found, insn);
    return true;
}

void loads_hoist(load_finder *f)
{
    ex_function *fn = f->fn;
    VEC_EACH (insn, f->found) {
        block_id block = fn->insns.at[*insn].block;
        if (fn->vars.at[ex_assigned(fn, *insn)].is_integer &&
            !loop_room_take(f->room, f->room->loops.innermost[block]))
            continue;
        ex_edit edit = {ex_source(fn, *insn), EX_TO_COPY, .other = ex_source(fn, *insn)};
        edit.var = fn->host->insert(fn, preheader(f, block), *insn, &edit, CHANGE_LOAD_HOISTED);
        edit.form = EX_TO_VARIABLE;
        if (edit.var != NO_ID)
            fn->host->rewrite(fn, *insn, &edit, 1, CHANGE_LOAD_REUSED);
    }
}
