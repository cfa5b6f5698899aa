/* Finds a location for a value, from what the places hold at one step.  */
#pragma once

#include "core/debug/history.h"

/* Lists of numbers, which end in 0.  */
typedef struct vt_link {
    uint32_t item, next;
} vt_link;

typedef struct vt_holders {
    vt_history *history;
    vt_id *contents; /* By place.  */
    VEC(vt_link) links;
    /* By root: the places that have held it.  A search drops those that no longer do.  */
    uint32_t *lists;
    /* Of the last search.  */
    unsigned budget;
    id_vec missed; /* The roots that no place held, but for the lack of which it did worse.  */
} vt_holders;

vt_holders vt_holders_start(vt_history *history);

static inline void vt_add_link(vt_holders *h, uint32_t *list, uint32_t item)
{
    VEC_PUSH(h->history->fn->pool, h->links, {item, *list});
    *list = h->links.len - 1;
}

/* The value that a register, a slot or the memory of a cell holds.  */
static inline vt_id vt_held_in(const vt_holders *h, vt_place place)
{
    return vt_is_cell(place) ? vt_at(&h->history->values, h->contents[place])->b
                             : h->contents[place];
}

/* A location for VALUE, or VT_NONE.  */
vt_id vt_find_location(vt_holders *h, vt_id value);

/* The value that LOCATION stands for now.  */
vt_id vt_value_at(vt_holders *h, vt_id location);
