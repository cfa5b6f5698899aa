/* Finds the sites of a bundle, and divides it once each site is known to be in or out.  */
#include "core/ra/assign/split.h"

#include "core/support/union_find.h"

static ra_site *add_site(ra_splitter *sp, ra_point from, ra_point to, cut_node node, bool linked)
{
    const ra_state *s = sp->s;
    const ra_bundle *bundle = bundle_at(s, sp->bundle);
    ra_point previous = linked ? VEC_LAST(sp->sites).to : from;
    ra_site *site = VEC_ADD(s->pool, sp->sites);
    *site = (ra_site){.from = from,
                      .to = to,
                      .node = node,
                      .room = ra_room_between(s, bundle, from, to),
                      .link_room = ra_room_between(s, bundle, previous, from),
                      .frequency = step_frequency(s, from / 2),
                      .hint = RA_NO_REG,
                      .linked = linked};
    return site;
}

static cut_node edge_bundle_node(ra_splitter *sp, uint32_t edge_bundle)
{
    if (sp->s->edge_bundle_node[edge_bundle] == NO_ID) {
        sp->s->edge_bundle_node[edge_bundle] = sp->n_nodes++;
        VEC_PUSH(sp->s->pool, sp->edge_bundles, edge_bundle);
    }
    return sp->s->edge_bundle_node[edge_bundle];
}

/* Adds the site for the step of *REF, in a stretch that begins at LOW, and moves *REF past it.  */
static void add_step_site(ra_splitter *sp, const ra_ref **ref, ra_point low, bool linked)
{
    const ra_state *s = sp->s;
    const ra_bundle *bundle = bundle_at(s, sp->bundle);
    ra_ref first = **ref;
    unsigned role = 0;
    for (; *ref != bundle->refs.at + bundle->refs.len && (*ref)->step == first.step; ++*ref)
        role |= s->accesses.at[(*ref)->access].role;
    ra_point from = read_point(first.step) < low ? low : read_point(first.step);
    ra_site *site = add_site(sp, from, access_to(first.step, role), sp->n_nodes++, linked);
    site->role = (uint8_t)role;
    if (s->steps.at[first.step].kind != STEP_COPY)
        return;
    ra_reg other = s->accesses.at[copy_partner(s, first)].reg;
    if (other != RA_NO_REG && other / RA_BANK_SIZE == bundle->bank && bundle->lanes == 1) {
        site->hint = other % RA_BANK_SIZE;
        site->copy_frequency =
            site->frequency * s->problem->costs->move[bundle->bank][bundle->bank];
    }
}

/* With no budget left, only the blocks that name the bundle are looked at.  */
static void survey_stretch(ra_splitter *sp, ra_segment stretch, const ra_ref **ref, bool local)
{
    const ra_state *s = sp->s;
    const ra_ref *end = bundle_at(s, sp->bundle)->refs.at + bundle_at(s, sp->bundle)->refs.len;
    for (ra_point low = stretch.from; low < stretch.to;) {
        if (local && (*ref == end || read_point((*ref)->step) >= stretch.to))
            return;
        block_id block = local ? s->steps.at[(*ref)->step].block : block_at(s, low);
        ra_point high = block_to(s, block) < stretch.to ? block_to(s, block) : stretch.to;
        bool linked = !local && low == block_from(s, block);
        if (linked)
            add_site(sp, low, low + 2, edge_bundle_node(sp, s->edge_bundle_in[block]), false);
        for (; *ref != end && read_point((*ref)->step) < high; linked = true)
            add_step_site(sp, ref, low, linked);
        if (!local && high == block_to(s, block))
            add_site(sp, high - 2, high, edge_bundle_node(sp, s->edge_bundle_out[block]), linked);
        low = high;
    }
}

void split_survey(ra_splitter *sp, bundle_id id)
{
    ra_state *s = sp->s;
    const ra_bundle *bundle = bundle_at(s, id);
    sp->bundle = id;
    sp->sites.len = sp->hull.len = sp->edge_bundles.len = sp->n_nodes = 0;
    VEC_EACH (segment, bundle->segments)
        append_segment(s->pool, &sp->hull, *segment);
    const ra_ref *ref = bundle->refs.at;
    VEC_EACH (stretch, sp->hull)
        survey_stretch(sp, *stretch, &ref, s->budget <= 0);
    VEC_EACH (edge_bundle, sp->edge_bundles)
        s->edge_bundle_node[*edge_bundle] = NO_ID;

    const ra_var *var = &s->vars.at[bundle->segments.at[0].var];
    bool constant = var->constant != NO_ID && bundle->lanes == 1;
    const ra_costs *costs = s->problem->costs;
    sp->load_cost = constant ? ra_remat_cost(s->problem, var->constant) : costs->load[bundle->bank];
    sp->store_cost = costs->store[bundle->bank];
    sp->write_frequency = constant ? 0 : var->write_frequency;
}

void split_plan_between(ra_splitter *sp, ra_point from, ra_point to)
{
    cut_clear(&sp->graph);
    for (cut_node node = 0; node < sp->n_nodes; node++) {
        cut_add_node(&sp->graph);
        sp->graph.nodes.at[node].in = true;
    }
    VEC_EACH (site, sp->sites) {
        site->is_cut_off = false;
        if (site->from < from || site->to > to)
            sp->graph.nodes.at[site->node].in = false;
    }
}

bundle_id split_apply(ra_splitter *sp)
{
    ra_state *s = sp->s;
    sp->part_of.len = sp->slices.len = 0;
    VEC_RESERVE(s->pool, sp->part_of, 2 * sp->n_nodes);
    uint32_t *parent = sp->part_of.at, *number = parent + sp->n_nodes, n_parts = 0;
    for (cut_node node = 0; node < sp->n_nodes; node++) {
        parent[node] = node;
        number[node] = NO_ID;
    }
    VEC_EACH (site, sp->sites) {
        if (!is_in(sp, site))
            continue;
        if (!is_carried(sp, site) && !(sp->slices.len && VEC_LAST(sp->slices).to > site->from)) {
            VEC_PUSH(s->pool, sp->slices, {site->from, site->to, site->node});
            continue;
        }
        VEC_LAST(sp->slices).to = site->to;
        parent[find_root(parent, site->node)] = find_root(parent, VEC_LAST(sp->slices).part);
    }
    VEC_EACH (slice, sp->slices) {
        uint32_t root = find_root(parent, slice->part);
        if (number[root] == NO_ID)
            number[root] = n_parts++;
        slice->part = number[root];
    }
    return ra_divide(s, sp->bundle, &sp->slices, n_parts);
}

void ra_find_edge_bundles(ra_state *s)
{
    const cfg_graph *graph = &s->problem->graph;
    uint32_t ends = 2 * graph->n_blocks, *parent = ARENA_RAW(s->pool, uint32_t, ends);
    for (uint32_t end = 0; end < ends; end++)
        parent[end] = end;
    for (edge_id e = 0; e < graph->n_edges; e++)
        parent[find_root(parent, graph->edges[e].to)] =
            find_root(parent, graph->n_blocks + graph->edges[e].from);
    for (uint32_t end = 0; end < ends; end++)
        parent[end] = find_root(parent, end);
    s->edge_bundle_in = parent;
    s->edge_bundle_out = parent + graph->n_blocks;
    s->edge_bundle_node = ARENA_ONES(s->pool, uint32_t, ends);
}
