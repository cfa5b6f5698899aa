/* Arrays of numbers that are copied for nothing, and compared in time that grows with their
   differences.  An array is a tree, and a copy shares every node that neither has changed since.  */
#pragma once

#include "core/support/vec.h"

/* The index of the top node.  0 is the array that is 0 throughout.  */
typedef uint32_t trie;

enum { TRIE_BITS = 4, TRIE_FANOUT = 1 << TRIE_BITS };

typedef struct trie_node {
    uint32_t at[TRIE_FANOUT];
} trie_node;

typedef struct trie_store {
    arena *pool;
    VEC(trie_node) nodes;
    unsigned top_shift;
    uint32_t n_shared; /* The nodes after these belong to the one array that is being changed.  */
} trie_store;

typedef struct trie_entry {
    uint32_t key, value;
} trie_entry;

typedef VEC(trie_entry) trie_entries;

/* For arrays of LENGTH elements.  */
trie_store trie_start(arena *pool, uint32_t length);

/* Call this before an array is copied, or another one is changed.  */
static inline void trie_share(trie_store *store)
{
    store->n_shared = store->nodes.len;
}

/* Discards what was made since the store had COUNT nodes, all of them shared.  */
static inline void trie_truncate(trie_store *store, uint32_t count)
{
    store->n_shared = store->nodes.len = count;
}

/* The TRIE_FANOUT elements that KEY is among.  */
static inline const trie_node *trie_leaf(const trie_store *store, trie array, uint32_t key)
{
    for (unsigned shift = store->top_shift; shift; shift -= TRIE_BITS)
        array = store->nodes.at[array].at[(key >> shift) % TRIE_FANOUT];
    return &store->nodes.at[array];
}

static inline uint32_t trie_get(const trie_store *store, trie array, uint32_t key)
{
    return trie_leaf(store, array, key)->at[key % TRIE_FANOUT];
}

void trie_set(trie_store *store, trie *array, uint32_t key, uint32_t value);

/* Appends to FOUND the elements of TO that are not as in FROM, in the order of their keys.  */
void trie_compare(const trie_store *store, trie from, trie to, trie_entries *found);
