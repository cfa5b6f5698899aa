/* What every place holds at every step.

   The blocks run on values, in reverse postorder.  Where paths bring different values to a place, it
   gets a phi.  Places that agree on every path share that phi, and a variable may share one too, but
   never has its own:

                   x0     slot    x1       n      m
       one path    a      a       a + 4    a      a
       another     b      b       b + 4    b      c
       the join    phi    phi     phi + 4  phi    unknown

   A loop is first taken to change nothing.  If a back edge refutes that, the header's *merges* are
   weakened, and the blocks from there on run again.  */
#pragma once

#include "core/debug/tracked_values.h"
#include "core/support/trie.h"

/* Private memory, by the distance of its low end from the stack pointer on entry.  */
typedef struct vt_slot {
    uint64_t offset, scaled;
    uint32_t next; /* With the same hash.  */
} vt_slot;

typedef struct vt_passage {
    trie in, out; /* The value of each place.  */
    /* How many of each there were when the block began.  */
    uint32_t n_values, n_nodes, n_changes;
    bool is_reached;
} vt_passage;

typedef struct vt_history {
    const vt_function *fn;
    vt_values values;
    trie_store states;
    VEC(vt_slot) slots;
    uint32_t n_places;
    vt_passage *passages; /* By block.  */
    /* Each place that a step writes, with its value.  The key of an argument is N_PLACES more than
       its number.  */
    trie_entries changes;
    uint32_t *changes_end; /* By step.  */
    bool spent_budget;     /* Some loop did not settle soon, and less is known in it.  */
} vt_history;

void vt_follow(vt_history *history, const vt_function *fn);

/* The address of the BITS of memory whose low end is at END.  */
static inline vt_id vt_address_of(vt_history *history, vt_id end, unsigned bits)
{
    vt_values *values = &history->values;
    uint64_t size = bits / 8;
    return history->fn->is_big_endian ? vt_plus(values, end, vt_bits(values, end), -size, 0) : end;
}
