/* Divides a bundle by a plan, which says for each of its sites whether that is in a register.  */
#pragma once

#include "core/ra/assign/bundles.h"
#include "core/cfg/min_cut.h"

/* A place at which a bundle may be in a register or out of it: an edge bundle or a step that names
   it.  */
typedef struct ra_site {
    ra_point from, to;
    cut_node node;
    ra_room room, link_room;
    float frequency;
    float copy_frequency; /* Of copies to or from the register HINT, times their price.  */
    uint8_t role;         /* 0 at an edge bundle.  */
    uint8_t hint;
    bool linked;     /* The bundle runs from the previous site to this one within a block.  */
    bool is_cut_off; /* By the last plan: no register is free on that way.  */
} ra_site;

/* A zeroed splitter with S and GRAPH.POOL set is ready.  */
typedef struct ra_splitter {
    ra_state *s;
    bundle_id bundle;
    VEC(ra_site) sites;
    uint32_t n_nodes;
    float load_cost, store_cost, write_frequency;
    cut_graph graph;
    segment_vec hull;
    id_vec edge_bundles, part_of;
    slice_vec slices;
} ra_splitter;

/* Finds the sites of a bundle.  The other functions work on the bundle last surveyed.  */
void split_survey(ra_splitter *splitter, bundle_id id);

static inline bool is_in(const ra_splitter *sp, const ra_site *site)
{
    return cut_is_in(&sp->graph, site->node);
}

/* True if the bundle stays in a register all the way from the previous site to SITE.  */
static inline bool is_carried(const ra_splitter *sp, const ra_site *site)
{
    return site->linked && is_in(sp, site) && is_in(sp, site - 1) && !site->is_cut_off;
}

/* Plans to keep in registers the sites that lie wholly from FROM up to TO.  */
void split_plan_between(ra_splitter *splitter, ra_point from, ra_point to);

/* Divides the bundle by the last plan, into a bundle for each connected part that is in registers
   and one for the rest, which is the last.  Gives the first.  */
bundle_id split_apply(ra_splitter *splitter);
