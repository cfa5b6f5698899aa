/* Splits a live range where that costs least.

       loop:   use x                 loop:   use x            in a register
               if rare:      =>              if rare:
                   call f                        store x; call f; load x

   Each stop is in a register or out of it.  A use that is out costs a load, and so does coming in;
   going out costs a store.  With each weighted by its frequency the best choice is a minimum cut,
   which finds loops, cold paths and runs of uses within a block alike.  */
#include "core/ra/greedy/greedy.h"

/* A constant that is out where it is made is not made at all.  */
static float cost_if_out(const ra_splitter *sp, const ra_stop *stop)
{
    float loads = stop->role & RA_READ ? sp->load_cost : 0;
    float stores = sp->write_frequency > 0 ? sp->store_cost : -sp->load_cost;
    return stop->frequency * (loads + (stop->role & RA_WRITE ? stores : 0));
}

static float cost_if_in(const ra_splitter *sp, const ra_stop *stop, ra_mask regs)
{
    bool hinted = stop->hint != RA_NO_REG && (regs & stop->room.movable) >> stop->hint & 1;
    bool arrives = !stop->linked && stop->role & RA_READ;
    return (hinted ? 0 : stop->copy_frequency) + (arrives ? stop->frequency * sp->load_cost : 0);
}

static void link_stops(ra_splitter *sp, ra_stop *stop, ra_mask regs)
{
    const ra_stop *previous = stop - 1;
    float leaving = sp->store_cost * lesser(stop->frequency, sp->write_frequency);
    float entering = stop->frequency * sp->load_cost;
    if (stop->link_room.free & regs) {
        cut_link(&sp->graph, previous->node, stop->node, leaving, entering);
        return;
    }
    /* The register is taken in between, so the bundle is out there whatever the stops do.  */
    stop->is_cut_off = true;
    cut_charge(&sp->graph, previous->node, leaving, 0);
    cut_charge(&sp->graph, stop->node, entering, 0);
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
    return cost + sp->store_cost * lesser(stores, sp->write_frequency);
}

float split_plan(ra_splitter *sp, ra_mask regs)
{
    cut_clear(&sp->graph);
    for (cut_node node = 0; node < sp->n_nodes; node++)
        cut_add_node(&sp->graph);
    VEC_EACH (stop, sp->stops) {
        bool fits = stop->room.free & regs;
        cut_charge(&sp->graph, stop->node, fits ? cost_if_in(sp, stop, regs) : CUT_NEVER,
                   cost_if_out(sp, stop));
        stop->is_cut_off = false;
        if (stop->linked)
            link_stops(sp, stop, regs);
    }
    sp->s->budget -= 2 * (int64_t)sp->stops.len;
    cut_label(&sp->graph, CUT_USUAL_ROUNDS);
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
