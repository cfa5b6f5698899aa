/* Splits a live range where that costs least.

       loop:   use x                 loop:   use x            in a register
               if rare:      =>              if rare:
                   call f                        store x; call f; load x

   Each stop is in a register or out of it.  A use that is out costs a load, and so does coming in;
   going out costs a store.  With each weighted by its frequency the best choice is a minimum cut,
   which finds loops, cold paths and runs of uses within a block alike.  */
#include "core/ra/split.h"

/* One store can serve several departures, which a cut cannot express, so each gets a discount.  */
static const float store_share = 0.6f;

/* What it costs to hold a register for one point where another piece must give it up.  A value that
   is used once in a stretch keeps its register if the stretch is under 64 instructions.  */
static const float rent_per_point = 1.0f / 128;

static ra_stop *add_stop(ra_splitter *sp, ra_point from, ra_point to, cut_node node, bool linked)
{
    const ra_state *s = sp->s;
    const ra_piece *piece = piece_at(s, sp->piece);
    ra_point previous = linked ? VEC_LAST(sp->stops).to : from;
    ra_stop *stop = VEC_ADD(s->pool, sp->stops);
    *stop = (ra_stop){.from = from,
                      .to = to,
                      .node = node,
                      .room = ra_room_between(s, piece, from, to),
                      .link_room = ra_room_between(s, piece, previous, from),
                      .frequency = step_frequency(s, from / 2),
                      .hint = RA_NO_REG,
                      .linked = linked};
    return stop;
}

static cut_node junction_node(ra_splitter *sp, uint32_t junction)
{
    if (sp->s->junction_node[junction] == NO_ID) {
        sp->s->junction_node[junction] = sp->n_nodes++;
        VEC_PUSH(sp->s->pool, sp->junctions, junction);
    }
    return sp->s->junction_node[junction];
}

/* Adds the stop for the step of *REF, in a stretch that begins at LOW, and moves *REF past it.  */
static void add_step_stop(ra_splitter *sp, const ra_ref **ref, ra_point low, bool linked)
{
    const ra_state *s = sp->s;
    const ra_piece *piece = piece_at(s, sp->piece);
    ra_ref first = **ref;
    unsigned role = 0;
    for (; *ref != piece->refs.at + piece->refs.len && (*ref)->step == first.step; ++*ref)
        role |= s->accesses.at[(*ref)->access].role;
    ra_point from = read_point(first.step) < low ? low : read_point(first.step);
    ra_stop *stop = add_stop(sp, from, access_to(first.step, role), sp->n_nodes++, linked);
    stop->role = (uint8_t)role;
    if (s->steps.at[first.step].kind != STEP_COPY)
        return;
    ra_reg other = s->accesses.at[copy_partner(s, first)].reg;
    if (other != RA_NO_REG && other / RA_BANK_SIZE == piece->bank && piece->lanes == 1) {
        stop->hint = other % RA_BANK_SIZE;
        stop->copy_frequency = stop->frequency;
    }
}

/* With no budget left, only the blocks that name the piece are looked at.  */
static void survey_stretch(ra_splitter *sp, ra_segment stretch, const ra_ref **ref, bool local)
{
    const ra_state *s = sp->s;
    const ra_ref *end = piece_at(s, sp->piece)->refs.at + piece_at(s, sp->piece)->refs.len;
    for (ra_point low = stretch.from; low < stretch.to;) {
        if (local && (*ref == end || read_point((*ref)->step) >= stretch.to))
            return;
        block_id block = local ? s->steps.at[(*ref)->step].block : block_at(s, low);
        ra_point high = block_to(s, block) < stretch.to ? block_to(s, block) : stretch.to;
        bool linked = !local && low == block_from(s, block);
        if (linked)
            add_stop(sp, low, low + 2, junction_node(sp, s->junction_in[block]), false);
        for (; *ref != end && read_point((*ref)->step) < high; linked = true)
            add_step_stop(sp, ref, low, linked);
        if (!local && high == block_to(s, block))
            add_stop(sp, high - 2, high, junction_node(sp, s->junction_out[block]), linked);
        low = high;
    }
}

void split_survey(ra_splitter *sp, piece_id id)
{
    ra_state *s = sp->s;
    const ra_piece *piece = piece_at(s, id);
    sp->piece = id;
    sp->stops.len = sp->hull.len = sp->junctions.len = sp->n_nodes = 0;
    VEC_EACH (segment, piece->segments)
        append_segment(s->pool, &sp->hull, *segment);
    const ra_ref *ref = piece->refs.at;
    VEC_EACH (stretch, sp->hull)
        survey_stretch(sp, *stretch, &ref, s->budget <= 0);
    VEC_EACH (junction, sp->junctions)
        s->junction_node[*junction] = NO_ID;

    const ra_var *var = &s->vars.at[piece->segments.at[0].var];
    bool constant = var->constant != NO_ID && piece->lanes == 1;
    sp->load_cost = constant ? (float)s->fn->insns[var->constant].repeat_cost : 1;
    sp->write_frequency = constant ? 0 : var->write_frequency;
}

/* A constant that is out where it is made is not made at all.  */
static float cost_if_out(const ra_splitter *sp, const ra_stop *stop)
{
    float loads = stop->role & RA_READ ? sp->load_cost : 0;
    float stores = sp->write_frequency > 0 ? 1 : -sp->load_cost;
    return stop->frequency * (loads + (stop->role & RA_WRITE ? stores : 0));
}

static float cost_if_in(const ra_splitter *sp, const ra_stop *stop, ra_mask regs)
{
    bool hinted = stop->hint != RA_NO_REG && (regs & stop->room.movable) >> stop->hint & 1;
    bool arrives = !stop->linked && stop->role & RA_READ;
    return (hinted ? 0 : stop->copy_frequency) + (arrives ? stop->frequency * sp->load_cost : 0);
}

static void link_stops(ra_splitter *sp, ra_stop *stop, ra_mask regs, bool pushy)
{
    const ra_stop *previous = stop - 1;
    float leaving = store_share * lesser(stop->frequency, sp->write_frequency);
    float entering = stop->frequency * sp->load_cost;
    if (stop->link_room.free & regs) {
        cut_link(&sp->graph, previous->node, stop->node, leaving, entering);
        return;
    }
    stop->link_node = cut_add_node(&sp->graph);
    float rent = rent_per_point * stop->frequency * (float)(stop->from - previous->to);
    cut_charge(&sp->graph, stop->link_node,
               pushy && stop->link_room.movable & regs ? rent : CUT_NEVER, 0);
    cut_link(&sp->graph, previous->node, stop->link_node, leaving, entering);
    cut_link(&sp->graph, stop->link_node, stop->node, leaving, entering);
}

static bool is_in(const ra_splitter *sp, const ra_stop *stop)
{
    return cut_is_in(&sp->graph, stop->node);
}

/* True if the piece stays in a register all the way from the previous stop to STOP.  */
static bool is_carried(const ra_splitter *sp, const ra_stop *stop)
{
    return stop->linked && is_in(sp, stop) && is_in(sp, stop - 1) &&
           (stop->link_node == NO_ID || cut_is_in(&sp->graph, stop->link_node));
}

static float plan_cost(const ra_splitter *sp, ra_mask regs)
{
    float cost = 0, stores = 0;
    VEC_EACH (stop, sp->stops) {
        cost += is_in(sp, stop) ? cost_if_in(sp, stop, regs) : cost_if_out(sp, stop);
        if (!stop->linked || is_carried(sp, stop))
            continue;
        cost += is_in(sp, stop) ? stop->frequency * sp->load_cost : 0;
        stores += is_in(sp, stop - 1) ? stop->frequency : 0;
    }
    return cost + lesser(stores, sp->write_frequency);
}

float split_plan(ra_splitter *sp, ra_mask regs, bool pushy)
{
    cut_clear(&sp->graph);
    for (cut_node node = 0; node < sp->n_nodes; node++)
        cut_add_node(&sp->graph);
    VEC_EACH (stop, sp->stops) {
        bool fits = (pushy ? stop->room.movable : stop->room.free) & regs;
        cut_charge(&sp->graph, stop->node, fits ? cost_if_in(sp, stop, regs) : CUT_NEVER,
                   cost_if_out(sp, stop));
        stop->link_node = NO_ID;
        if (stop->linked)
            link_stops(sp, stop, regs, pushy);
    }
    sp->s->budget -= 2 * (int64_t)sp->stops.len;
    cut_label(&sp->graph);
    return plan_cost(sp, regs);
}

float split_promise(const ra_splitter *sp, unsigned index)
{
    float promise = 0;
    VEC_EACH (stop, sp->stops) {
        if (stop->role && stop->room.free >> index & 1)
            promise += stop->frequency + (stop->hint == index ? stop->copy_frequency : 0);
        if (stop->linked && !(stop->link_room.free >> index & 1))
            promise -= stop->frequency;
    }
    return promise;
}

split_extent split_plan_extent(const ra_splitter *sp)
{
    bool some = false, all = sp->s->budget > 0;
    VEC_EACH (stop, sp->stops) {
        some |= is_in(sp, stop);
        all &= stop->linked ? is_carried(sp, stop) : is_in(sp, stop);
    }
    return !some ? PLAN_NOTHING : all ? PLAN_EVERYTHING : PLAN_SOME;
}

static uint32_t find_root(uint32_t *parent, uint32_t node)
{
    while (parent[node] != node)
        node = parent[node] = parent[parent[node]];
    return node;
}

piece_id split_apply(ra_splitter *sp)
{
    ra_state *s = sp->s;
    sp->part_of.len = sp->intervals.len = 0;
    VEC_RESERVE(s->pool, sp->part_of, 2 * sp->n_nodes);
    uint32_t *parent = sp->part_of.at, *number = parent + sp->n_nodes, n_parts = 0;
    for (cut_node node = 0; node < sp->n_nodes; node++) {
        parent[node] = node;
        number[node] = NO_ID;
    }
    VEC_EACH (stop, sp->stops) {
        if (!is_in(sp, stop))
            continue;
        if (!is_carried(sp, stop) &&
            !(sp->intervals.len && VEC_LAST(sp->intervals).to > stop->from)) {
            VEC_PUSH(s->pool, sp->intervals, {stop->from, stop->to, stop->node});
            continue;
        }
        VEC_LAST(sp->intervals).to = stop->to;
        parent[find_root(parent, stop->node)] = find_root(parent, VEC_LAST(sp->intervals).part);
    }
    VEC_EACH (interval, sp->intervals) {
        uint32_t root = find_root(parent, interval->part);
        if (number[root] == NO_ID)
            number[root] = n_parts++;
        interval->part = number[root];
    }
    return ra_divide(s, sp->piece, &sp->intervals, n_parts);
}

void ra_find_junctions(ra_state *s)
{
    const cfg_graph *graph = &s->fn->graph;
    uint32_t ends = 2 * graph->n_blocks, *parent = ARENA_RAW(s->pool, uint32_t, ends);
    for (uint32_t end = 0; end < ends; end++)
        parent[end] = end;
    for (edge_id e = 0; e < graph->n_edges; e++)
        parent[find_root(parent, graph->edges[e].to)] =
            find_root(parent, graph->n_blocks + graph->edges[e].from);
    for (uint32_t end = 0; end < ends; end++)
        parent[end] = find_root(parent, end);
    s->junction_in = parent;
    s->junction_out = parent + graph->n_blocks;
    s->junction_node = ARENA_ONES(s->pool, uint32_t, ends);
}
