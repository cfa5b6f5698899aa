/* Splits a live range where that costs least.

       loop:   use x                 loop:   use x            in a register
               if rare:      =>              if rare:
                   call f                        store x; call f; load x

   Each site is in a register or out of it.  A use that is out costs a load, and so does coming in;
   going out costs a store.  With each weighted by its frequency the best choice is a minimum cut,
   which finds loops, cold paths and runs of uses within a block alike.  */
#include "core/ra/greedy/greedy.h"

/* A constant that is out where it is made is not made at all.  */
static float cost_if_out(const ra_splitter *sp, const ra_site *site)
{
    float loads = site->role & RA_READ ? sp->load_cost : 0;
    float stores = sp->write_frequency > 0 ? sp->store_cost : -sp->load_cost;
    return site->frequency * (loads + (site->role & RA_WRITE ? stores : 0));
}

static float cost_if_in(const ra_splitter *sp, const ra_site *site, ra_mask regs)
{
    bool hinted = site->hint != RA_NO_REG && (regs & site->room.movable) >> site->hint & 1;
    bool arrives = !site->linked && site->role & RA_READ;
    return (hinted ? 0 : site->copy_frequency) + (arrives ? site->frequency * sp->load_cost : 0);
}

static bool may_be_in(const ra_splitter *sp, const ra_site *site)
{
    return sp->graph.nodes.at[site->node].excess < CUT_NEVER / 2;
}

static void link_sites(ra_splitter *sp, ra_site *site, ra_mask regs, float leaving, float entering)
{
    const ra_site *previous = site - 1;
    site->is_cut_off = !(site->link_room.free & regs);
    if (!site->is_cut_off && may_be_in(sp, previous) && may_be_in(sp, site)) {
        cut_link(&sp->graph, previous->node, site->node, leaving, entering);
        return;
    }
    /* The bundle is out at one end or in between, whatever is chosen.  */
    cut_charge(&sp->graph, previous->node, leaving, 0);
    cut_charge(&sp->graph, site->node, entering, 0);
}

static float plan_cost(const ra_splitter *sp, ra_mask regs)
{
    float cost = 0, stores = 0;
    VEC_EACH (site, sp->sites) {
        cost += is_in(sp, site) ? cost_if_in(sp, site, regs) : cost_if_out(sp, site);
        if (!site->linked || is_carried(sp, site))
            continue;
        cost += is_in(sp, site) ? site->frequency * sp->load_cost : 0;
        stores += is_in(sp, site - 1) ? site->frequency : 0;
    }
    return cost + sp->store_cost * lesser(stores, sp->write_frequency);
}

float split_plan(ra_splitter *sp, ra_mask regs)
{
    cut_clear(&sp->graph);
    for (cut_node node = 0; node < sp->n_nodes; node++)
        cut_add_node(&sp->graph);
    VEC_EACH (site, sp->sites) {
        bool fits = site->room.free & regs;
        cut_charge(&sp->graph, site->node, fits ? cost_if_in(sp, site, regs) : CUT_NEVER,
                   cost_if_out(sp, site));
        site->is_cut_off = false;
        if (site->linked)
            link_sites(sp, site, regs,
                       sp->store_cost * lesser(site->frequency, sp->write_frequency),
                       site->frequency * sp->load_cost);
    }
    sp->s->budget -= 2 * (int64_t)sp->sites.len;
    cut_label(&sp->graph, CUT_USUAL_ROUNDS);
    return plan_cost(sp, regs);
}

static float copies_to(const ra_site *site, unsigned index)
{
    return site->hint == index ? site->copy_frequency : 0;
}

float split_plan_moves(ra_splitter *sp, unsigned index, unsigned other)
{
    unsigned bank = bundle_at(sp->s, sp->bundle)->bank;
    float move = sp->s->problem->costs->move[bank][bank], saved = 0;
    cut_clear(&sp->graph);
    for (cut_node node = 0; node < sp->n_nodes; node++)
        cut_add_node(&sp->graph);
    VEC_EACH (site, sp->sites) {
        bool fits = site->room.free >> index & 1 && (site->linked || !(site->role & RA_READ));
        cut_charge(&sp->graph, site->node, fits ? copies_to(site, other) : CUT_NEVER,
                   copies_to(site, index));
        site->is_cut_off = false;
        if (site->linked)
            link_sites(sp, site, 1U << index, move * site->frequency, move * site->frequency);
    }
    sp->s->budget -= 2 * (int64_t)sp->sites.len;
    cut_label(&sp->graph, CUT_USUAL_ROUNDS);
    VEC_EACH (site, sp->sites) {
        saved += is_in(sp, site) ? copies_to(site, index) - copies_to(site, other) : 0;
        if (site->linked && !is_carried(sp, site))
            saved -= move * site->frequency * (float)(is_in(sp, site) + is_in(sp, site - 1));
    }
    return saved;
}

unsigned split_choose_register(const ra_splitter *sp, ra_mask regs)
{
    float promise[RA_BANK_SIZE] = {0};
    VEC_EACH (site, sp->sites) {
        MASK_EACH (index, site->role ? site->room.free & regs : 0)
            promise[index] += site->frequency + copies_to(site, index);
        /* A register that is free where all the others are gains nothing on them.  */
        MASK_EACH (index,
                   site->linked && regs & ~site->link_room.free ? site->link_room.free & regs : 0)
            promise[index] += site->frequency;
    }
    unsigned best = (unsigned)__builtin_ctz(regs);
    MASK_EACH (index, regs)
        best = promise[index] > promise[best] ? index : best;
    return best;
}

split_extent split_plan_extent(const ra_splitter *sp)
{
    bool some = false, all = sp->s->budget > 0;
    VEC_EACH (site, sp->sites) {
        some |= is_in(sp, site);
        all &= site->linked ? is_carried(sp, site) : is_in(sp, site);
    }
    return !some ? PLAN_NOTHING : all ? PLAN_EVERYTHING : PLAN_SOME;
}
