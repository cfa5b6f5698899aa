/* What the allocator writes down as it decides, if the host is to explain.  Taking notes
   changes nothing that a decision depends on.  */
#pragma once

#include "core/cfg/loops.h"
#include "core/ra/reasons/edits.h"
#include "core/support/range_max.h"

/* A bundle is about to go to memory, or to be cut into smaller ones.  */
void ra_note_spill(ra_state *s, bundle_id id, bool by_choice);
void ra_note_division(ra_state *s, bundle_id id);

/* The division of the bundle ID that was just noted is for the sake of its copies with the register INDEX.  */
void ra_note_hinted_division(ra_state *s, bundle_id id, unsigned index);

/* ACTION becomes the next edit.  */
void ra_note_edit(ra_state *s, const ra_action *action);

/* Gives each edit and each kept copy of the answer the reason that was noted for it.  */
void ra_give_reasons(ra_state *s);

/* The worst thing in a bundle's way over the points FROM up to TO, which lie in one loop.  */
typedef struct ra_obstacle {
    ra_reason reason;
    bundle_id bundle;
    ra_point from, to;
    float frequency;
    int shortfall;  /* How many registers are lacking there.  */
    uint8_t weight; /* An obstacle_weight.  */
    bool spilled;   /* The bundle went to memory, and was not just divided.  */
} ra_obstacle;

typedef enum { ONLY_BUSY, LEAVES_FEW, LEAVES_NONE } obstacle_weight;

typedef VEC(ra_obstacle) obstacle_vec;

typedef struct ra_notes {
    cfg_order order;
    loop_forest forest;
    uint32_t *pressure[RA_BANKS]; /* By point.  */
    ra_point *peak[RA_BANKS];     /* By block: where its pressure is highest.  */
    id_vec clobbering;            /* The steps that destroy registers, in order.  */
    uint32_t *first_clobbering;   /* By block, with one more at the end: an index into those.  */
    obstacle_vec *obstacles;      /* By var.  */
    action_vec actions;           /* By edit.  */
    /* The points, blocks and clobbers that may yet be looked at one by one.  After that a survey
       goes straight to the highest pressure and the hottest clobber.  */
    int64_t budget;
    range_max highest[RA_BANKS], hottest;
} ra_notes;

/* The notes so far, which may be none.  */
ra_notes *ra_notes_of(ra_state *s);

/* True if A is more to blame than B.  */
bool ra_is_worse(const ra_obstacle *a, const ra_obstacle *b);
