/* Decides where a piece that cannot have one register throughout should have one.  */
#ifndef RTLBE_RA_SPLIT_H
#define RTLBE_RA_SPLIT_H

#include "core/ra/pieces.h"
#include "core/support/cut.h"

/* A place at which a piece may be in a register or out of it: a junction or a step that names it.  */
typedef struct ra_stop {
    ra_point from, to;
    cut_node node;
    cut_node link_node; /* Stands for the way here from the previous stop, or NO_ID.  */
    ra_room room, link_room;
    float frequency;
    float copy_frequency; /* Of copies to or from the register HINT.  */
    uint8_t role;         /* 0 at a junction.  */
    uint8_t hint;
    bool linked; /* The piece runs from the previous stop to this one within a block.  */
} ra_stop;

/* A zeroed splitter with S and GRAPH.POOL set is ready.  */
typedef struct ra_splitter {
    ra_state *s;
    piece_id piece;
    VEC(ra_stop) stops;
    uint32_t n_nodes;
    float load_cost, write_frequency;
    cut_graph graph;
    segment_vec hull;
    id_vec junctions, part_of;
    interval_vec intervals;
} ra_splitter;

/* Finds the stops of a piece.  The other functions work on the piece last surveyed.  */
void split_survey(ra_splitter *splitter, piece_id id);

/* Plans to keep the piece in any of REGS wherever that pays and one is free, or with PUSHY also
   where one could be freed.  Gives the cost of the plan's stores, loads and copies.  */
float split_plan(ra_splitter *splitter, ra_mask regs, bool pushy);

/* How much of the piece's use could be in the register INDEX as things are.  */
float split_promise(const ra_splitter *splitter, unsigned index);

typedef enum { PLAN_NOTHING, PLAN_SOME, PLAN_EVERYTHING } split_extent;

/* How much of the piece the last plan keeps in registers.  */
split_extent split_plan_extent(const ra_splitter *splitter);

/* Divides the piece by the last plan, into a piece for each connected part that is in registers and
   one for the rest, which is the last.  Gives the first.  */
piece_id split_apply(ra_splitter *splitter);

#endif
