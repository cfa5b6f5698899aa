/* Edits on their way to the answer: first by the gap that they belong to, then in order.  */
#pragma once

#include "core/ra/state/occupancy.h"
#include "core/cfg/min_cut.h"

/* What runs in a gap, in order.  The moves of one gap are simultaneous.  */
typedef enum ra_turn { TURN_STORE, TURN_MOVE, TURN_LOAD, TURN_STEP } ra_turn;

typedef struct ra_action {
    step_id step; /* It is in the gap before this step, or with TURN_STEP is the step.  */
    var_id var;   /* Whose slot or constant it uses.  */
    uint8_t turn, kind, width;
    ra_reg to, from;
} ra_action;

typedef VEC(ra_action) action_vec;

/* Adds the stores that keep the slot of var ID up to date wherever it is read.  */
void ra_place_stores(ra_state *s, var_id id, cut_graph *graph, action_vec *actions);

/* Gives a slot to each var that ACTIONS store or load.  */
void ra_assign_slots(ra_state *s, const action_vec *actions);

/* Renumbers the slots of the vars and of EDITS, which are in order.  */
void ra_order_slots(ra_state *s, ra_edit *edits, uint32_t count);

/* Sorts ACTIONS and turns them into the answer's edits.  */
void ra_order_edits(ra_state *s, action_vec *actions);
