/* A value that several blocks compute, none of which dominates the rest, is computed once in their
   common dominator, if that runs less often than they do together.

                                         t = a + b
       if (c) x = a + b         =>       if (c) x = t
       y = a + b                         y = t  */
#include "core/ssa/hoisting.h"
#include "core/ssa/bases.h"
#include "core/ssa/invariant_loads.h"

/* A computation looks for a common dominator at most so many levels up.  */
enum { LEVELS_CLIMBED = 32 };
/* The value lives longer, and frequencies are guesses, so a tie does not pay.  */
static const float LEAST_GAIN = 1.1F;

typedef struct occurrence {
    insn_id insn;
    uint32_t next;
} occurrence;

/* Occurrences of one value, all of which HOME dominates.  */
typedef struct group {
    uint32_t first, last;
    block_id home;
    uint32_t floor; /* The depth of the block from which the first one's operands are at hand.  */
    float price;    /* Of all of them together.  */
    /* The longest run from the first that it pays to hoist, and to where.  */
    uint32_t best_last;
    block_id best_home;
} group;

struct hoister {
    ex_function *fn;
    numbering *n;
    loop_room room;
    base_finder bases;
    load_finder loads;
    const cse_work *work;
    VEC(occurrence) occurrences;
    VEC(group) groups;
    id_vec latest_group; /* By value.  */
};

hoister *hoister_new(ex_function *fn, numbering *n, const cse_work *work)
{
    hoister *h = ARENA_ZERO(fn->pool, hoister, 1);
    *h = (hoister){.fn = fn, .n = n, .work = work};
    h->room = (loop_room){fn, &n->ssa.order, loops_find(&fn->graph, &n->ssa.order, fn->pool), NULL};
    h->bases = (base_finder){.fn = fn, .n = n, .room = &h->room};
    h->loads = (load_finder){.fn = fn, .n = n, .room = &h->room};
    return h;
}

/* The least depth in the dominator tree at which the operands of INSN are as they are here, or
   NO_ID.  */
static uint32_t floor_of(hoister *h, insn_id insn)
{
    const ex_function *fn = h->fn;
    ssa_form *ssa = &h->n->ssa;
    uint32_t floor = 1;
    for (node_id id = fn->insns.at[insn].first; id < fn->insns.at[insn].end; id++) {
        if (ex_at(fn, id)->operation != EX_READ)
            continue;
        name_id current = ssa_current(ssa, (var_id)ex_at(fn, id)->label);
        const ssa_name *name = &ssa->names.at[current];
        if (name->era != NO_ID || name->block == ssa->block)
            return NO_ID;
        floor = ssa->dom.depth[name->block] > floor ? ssa->dom.depth[name->block] : floor;
    }
    return floor;
}

/* The nearest block above G's home that dominates the current one too, or NO_ID.  */
static block_id common_dominator(const hoister *h, const group *g)
{
    const ssa_form *ssa = &h->n->ssa;
    block_id home = g->home;
    for (unsigned level = 0; !dom_dominates(&ssa->dom, home, ssa->block); level++) {
        home = ssa->dom.idom[home];
        if (level == LEVELS_CLIMBED || ssa->dom.depth[home] < g->floor)
            return NO_ID;
    }
    return home;
}

/* For size, an instruction's bytes count as much as running it once in each call.  */
static float price_in(const hoister *h, block_id block)
{
    return h->fn->blocks[block].frequency + (h->work->for_size ? 1.0F : 0);
}

static void note_computation(hoister *h, insn_id insn, value_id value)
{
    ex_function *fn = h->fn;
    ssa_form *ssa = &h->n->ssa;
    uint32_t floor = floor_of(h, insn), index = h->occurrences.len;
    if (floor == NO_ID)
        return;
    while (h->latest_group.len <= value)
        VEC_PUSH(fn->pool, h->latest_group, NO_ID);
    VEC_PUSH(fn->pool, h->occurrences, {insn, NO_ID});
    float price = price_in(h, ssa->block);
    group *g = h->latest_group.at[value] == NO_ID ? NULL : &h->groups.at[h->latest_group.at[value]];
    block_id home = g ? common_dominator(h, g) : NO_ID;
    if (home == NO_ID || home == fn->insns.at[h->occurrences.at[g->first].insn].block) {
        h->latest_group.at[value] = h->groups.len;
        VEC_PUSH(fn->pool, h->groups, {index, index, ssa->block, floor, price, NO_ID, NO_ID});
        return;
    }
    h->occurrences.at[g->last].next = index;
    g->last = index;
    g->home = home;
    g->price += price;
    if (g->price >= price_in(h, home) * LEAST_GAIN) {
        g->best_last = index;
        g->best_home = home;
    }
}

void hoister_note(hoister *h, insn_id insn, value_id value)
{
    const ex_function *fn = h->fn;
    bool for_speed = !h->work->for_size;
    if (for_speed && fn->insns.at[insn].traits & EX_ONLY_LOADS && loads_note(&h->loads, insn))
        return;
    if (!h->work->is_late)
        return;
    if (for_speed)
        bases_note(&h->bases, insn);
    if (value != NO_ID && fn->insns.at[insn].traits & EX_MOVABLE &&
        ex_is_pseudo(fn, ex_assigned(fn, insn)) && vn_at(h->n, value)->operation != EX_NUMBER &&
        ex_at(fn, ex_source(fn, insn))->operation != EX_READ)
        note_computation(h, insn, value);
}

static void hoist(hoister *h, const group *g)
{
    ex_function *fn = h->fn;
    insn_id first = h->occurrences.at[g->first].insn;
    ex_edit copy = {ex_source(fn, first), EX_TO_COPY, .other = ex_source(fn, first)};
    var_id var = fn->host->insert(fn, g->best_home, first, &copy, CHANGE_VALUE_HOISTED);
    for (uint32_t i = g->first; var != NO_ID && i <= g->best_last; i = h->occurrences.at[i].next) {
        insn_id insn = h->occurrences.at[i].insn;
        ex_edit edit = {ex_source(fn, insn), EX_TO_VARIABLE, .var = var};
        fn->host->rewrite(fn, insn, &edit, 1, CHANGE_VALUE_REUSED);
    }
}

void hoister_finish(hoister *h)
{
    loads_hoist(&h->loads);
    bases_make(&h->bases);
    VEC_EACH (g, h->groups)
        if (g->best_home != NO_ID)
            hoist(h, g);
}
