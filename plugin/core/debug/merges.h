/* Joins the states that several paths bring to a block.  */
#pragma once

#include "core/debug/history.h"

/* What becomes of a place on which the paths differ.  Only its low BITS stay known, which may be
   none.  They have a phi if the place is its own LEADER, share the phi of another leader, which
   comes earlier, or are the same on all paths if that is NO_ID.  */
typedef struct vt_merge {
    vt_place place, leader;
    uint32_t bits;
    uint32_t signature; /* Places that can share a phi have the same.  */
} vt_merge;

typedef VEC(vt_merge) vt_merges;

typedef struct vt_joiner {
    vt_history *history;
    id_vec paths; /* The caller's: the states to join.  */
    /* The places to look at.  Those that are DOUBTED are not taken to be the same or to share.  */
    id_vec places;
    uint8_t *marks; /* By place.  */
    trie_entries differences;
} vt_joiner;

enum vt_mark { VT_LISTED = 1, VT_MERGED_BEFORE = 2, VT_DOUBTED = 4 };

/* Has the next vt_find_merges look at PLACE.  */
void vt_list_place(vt_joiner *j, vt_place place, enum vt_mark mark);

/* Replaces MERGES with those for the joiner's paths.  No place that had one is left without.  */
void vt_find_merges(vt_joiner *j, vt_merges *merges);

/* The state at the start of BLOCK, if one path brings FIRST.  */
trie vt_apply_merges(vt_history *history, const vt_merges *merges, block_id block, bool of_loop,
                     trie first);

/* True if what BLOCK assumed at its start, by its MERGES, holds of the state BACK too.  */
bool vt_merges_hold(vt_joiner *j, const vt_merges *merges, block_id block, trie back);
