/* Edits on their way to the answer: first by the gap that they belong to, then in order.  */
#ifndef RTLBE_RA_EDITS_H
#define RTLBE_RA_EDITS_H

#include "core/ra/pieces.h"
#include "core/support/cut.h"

/* What runs in a gap, in order.  The moves of one gap are simultaneous.  */
typedef enum ra_phase { PHASE_STORE, PHASE_MOVE, PHASE_LOAD, PHASE_STEP } ra_phase;

typedef struct ra_action {
    step_id step; /* It is in the gap before this step, or with PHASE_STEP is the step.  */
    var_id var;   /* Whose slot or constant it uses.  */
    uint8_t phase, kind, width;
    ra_reg to, from;
} ra_action;

typedef VEC(ra_action) action_vec;

/* The stay of VAR that covers POINT, or null.  */
const ra_stay *ra_stay_at(const ra_var *var, ra_point point);

/* Adds the stores that keep the slot of var ID up to date wherever it is read.  */
void ra_place_stores(ra_state *s, var_id id, cut_graph *graph, action_vec *actions);

/* Gives a slot to each var that ACTIONS store or load.  */
void ra_assign_slots(ra_state *s, const action_vec *actions);

/* Renumbers the slots of the vars and of EDITS, which are in order.  */
void ra_pair_slots(ra_state *s, ra_edit *edits, uint32_t count);

/* Sorts ACTIONS and turns them into the result's edits.  */
void ra_order_edits(ra_state *s, action_vec *actions, ra_result *result);

#endif
