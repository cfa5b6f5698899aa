/* Making and dividing pieces, and keeping track of which of them holds each register.  */
#ifndef RTLBE_RA_PIECES_H
#define RTLBE_RA_PIECES_H

#include "core/ra/state.h"

/* A stretch of points that belongs to part PART of a divided piece.  */
typedef struct ra_interval {
    ra_point from, to;
    uint32_t part;
} ra_interval;

typedef VEC(ra_interval) interval_vec;

static inline ra_piece *piece_at(const ra_state *s, piece_id id)
{
    return &s->pieces.at[id];
}

/* How many registers above the piece's own VAR lies.  */
static inline unsigned lane_in(const ra_state *s, const ra_piece *piece, var_id var)
{
    return s->vars.at[var].lane - piece->lowest_lane;
}

/* Replaces a piece by N_PARTS + 1 new ones with consecutive numbers, and gives the first.  The last
   has all that INTERVALS, which are in order, leave over.  Any of them may be empty.  An interval
   begins at an odd point only where the piece is written, and ends at one only where it is not.  */
piece_id ra_divide(ra_state *s, piece_id id, const interval_vec *intervals, uint32_t n_parts);

/* Sends a piece to memory.  Appends an essential piece for each step that still needs a register.  */
void ra_spill(ra_state *s, piece_id id, ra_cause cause);

/* The registers at which a piece, or all of its lanes over the points FROM up to TO, could start.  */
typedef struct ra_room {
    ra_mask free;    /* As things are.  */
    ra_mask movable; /* If other pieces made way.  */
} ra_room;

ra_room ra_room_for(const ra_state *s, const ra_piece *piece);
ra_room ra_room_between(const ra_state *s, const ra_piece *piece, ra_point from, ra_point to);

void ra_occupy(ra_state *s, piece_id id, unsigned index);
void ra_vacate(ra_state *s, piece_id id);

/* Appends the pieces that are in the way of PIECE at INDEX, each once.  Gives false if they are
   more than LIMIT.  */
bool ra_find_blockers(ra_state *s, const ra_piece *piece, unsigned index, piece_id *blockers,
                      unsigned *count, unsigned limit);

/* The general registers that hold nothing at the points FROM up to TO, and are ours to change.  A
   clobber at FROM does not count: it is over by then.  */
ra_mask ra_spare_regs(const ra_state *s, unsigned bank, ra_point from, ra_point to);

#endif
