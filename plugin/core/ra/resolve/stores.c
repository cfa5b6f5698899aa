/* Places a var's stores.

       x = ...                       x = ...; store x
       loop:  if c: (x leaves)  =>   loop:  if c: (x leaves)

   A write makes the slot stale, and it must be fresh wherever the var leaves its registers.  The
   cheapest set of stores between the two is a minimum cut, whose "in" is stale.  So a value is
   stored once after its write, or only on the cold paths that need it, whichever runs less.  */
#include "core/ra/reasons/edits.h"

/* A place for a store, which is made if FROM is stale and TO is fresh.  */
typedef struct store_site {
    cut_node from, to; /* TO is NO_ID where the slot must be fresh.  */
    step_id step;
    ra_reg reg;
} store_site;

typedef struct store_walk {
    ra_state *s;
    const ra_var *var;
    cut_graph *graph;
    VEC(store_site) sites;
    id_vec edge_bundles;
    store_site open; /* Its FROM is NO_ID while the slot is known to be fresh.  */
    uint32_t next_ref;
} store_walk;

static cut_node edge_bundle_node(store_walk *w, uint32_t edge_bundle)
{
    if (w->s->edge_bundle_node[edge_bundle] == NO_ID) {
        w->s->edge_bundle_node[edge_bundle] = cut_add_node(w->graph);
        VEC_PUSH(w->s->pool, w->edge_bundles, edge_bundle);
    }
    return w->s->edge_bundle_node[edge_bundle];
}

static void flow_to(store_walk *w, cut_node node)
{
    if (w->open.from == NO_ID)
        return;
    float cost = step_frequency(w->s, w->open.step) * w->s->problem->costs->store[w->var->bank];
    if (node == NO_ID)
        cut_charge(w->graph, w->open.from, cost, 0);
    else
        cut_link(w->graph, w->open.from, node, cost, 0);
    w->open.to = node;
    VEC_PUSH(w->s->pool, w->sites, w->open);
    w->open.from = NO_ID;
}

/* Passes over the points FROM up to TO, all in one block, in REG.  */
static void walk_writes(store_walk *w, ra_point from, ra_point to, ra_reg reg)
{
    const ref_vec *refs = &w->var->refs;
    for (; w->next_ref < refs->len && write_point(refs->at[w->next_ref].step) < to; w->next_ref++) {
        ra_ref ref = refs->at[w->next_ref];
        if (write_point(ref.step) < from || !(w->s->accesses.at[ref.access].role & RA_WRITE))
            continue;
        w->open = (store_site){cut_add_node(w->graph), NO_ID, ref.step + 1, reg};
        cut_charge(w->graph, w->open.from, 0, CUT_NEVER);
    }
}

/* True if the var is wanted from its slot once the stay that owns the point before GAP is over.  */
static bool goes_to_memory(const ra_var *var, ra_point gap)
{
    if (!is_live_at(var, gap))
        return false;
    return !ra_stay_at(&var->stays, is_live_at(var, gap + 1) ? gap + 1 : gap);
}

static void walk_stay(store_walk *w, const ra_stay *stay)
{
    const ra_state *s = w->s;
    ra_point end = stay->to & ~1U;
    if (stay->from >= end)
        return;
    if (stay->from % 2 || !stay->from || !ra_stay_at(&w->var->stays, stay->from - 1))
        w->open.from = NO_ID;
    for (ra_point from = stay->from; from < end;) {
        block_id block = block_at(s, from);
        ra_point to = block_to(s, block) < end ? block_to(s, block) : end;
        if (from == block_from(s, block))
            w->open = (store_site){edge_bundle_node(w, s->edge_bundle_in[block]), NO_ID,
                                   from / 2 + 1, (ra_reg)stay->where.index};
        walk_writes(w, from, to, (ra_reg)stay->where.index);
        if (to == block_to(s, block))
            flow_to(w, edge_bundle_node(w, s->edge_bundle_out[block]));
        else if (goes_to_memory(w->var, to))
            flow_to(w, NO_ID);
        from = to;
    }
}

void ra_place_stores(ra_state *s, var_id id, cut_graph *graph, action_vec *actions)
{
    store_walk w = {.s = s, .var = &s->vars.at[id], .graph = graph, .open.from = NO_ID};
    cut_clear(graph);
    VEC_EACH (stay, w.var->stays)
        walk_stay(&w, stay);
    VEC_EACH (edge_bundle, w.edge_bundles)
        s->edge_bundle_node[*edge_bundle] = NO_ID;
    cut_label(graph, CUT_USUAL_ROUNDS);
    VEC_EACH (site, w.sites)
        if (cut_is_in(graph, site->from) && (site->to == NO_ID || !cut_is_in(graph, site->to)))
            VEC_PUSH(
                s->pool, *actions,
                {site->step, id, TURN_STORE, RA_EDIT_STORE, w.var->width, RA_NO_REG, site->reg});
}
