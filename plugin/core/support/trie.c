#include <assert.h>

#include "core/support/trie.h"

trie_store trie_start(arena *pool, uint32_t length)
{
    trie_store store = {.pool = pool, .n_shared = 1};
    while ((uint64_t)TRIE_FANOUT << store.top_shift < length)
        store.top_shift += TRIE_BITS;
    VEC_PUSH(pool, store.nodes, {{0}});
    return store;
}

static uint32_t own_node(trie_store *store, uint32_t node)
{
    if (node >= store->n_shared)
        return node;
    VEC_PUSH(store->pool, store->nodes, store->nodes.at[node]);
    return store->nodes.len - 1;
}

void trie_set(trie_store *store, trie *array, uint32_t key, uint32_t value)
{
    assert(key >> store->top_shift < TRIE_FANOUT);
    uint32_t node = *array = own_node(store, *array);
    for (unsigned shift = store->top_shift; shift; shift -= TRIE_BITS) {
        unsigned digit = (key >> shift) % TRIE_FANOUT;
        uint32_t child = own_node(store, store->nodes.at[node].at[digit]);
        store->nodes.at[node].at[digit] = child;
        node = child;
    }
    store->nodes.at[node].at[key % TRIE_FANOUT] = value;
}

static void compare_nodes(const trie_store *store, uint32_t from, uint32_t to, uint32_t first_key,
                          unsigned shift, trie_entries *found)
{
    const uint32_t *old = store->nodes.at[from].at, *now = store->nodes.at[to].at;
    if (!shift) {
        VEC_RESERVE(store->pool, *found, TRIE_FANOUT);
        for (uint32_t digit = 0; digit < TRIE_FANOUT; digit++) {
            found->at[found->len] = (trie_entry){first_key + digit, now[digit]};
            found->len += old[digit] != now[digit];
        }
        return;
    }
    for (uint32_t digit = 0; digit < TRIE_FANOUT; digit++)
        if (old[digit] != now[digit])
            compare_nodes(store, old[digit], now[digit], first_key + (digit << shift),
                          shift - TRIE_BITS, found);
}

void trie_compare(const trie_store *store, trie from, trie to, trie_entries *found)
{
    if (from != to)
        compare_nodes(store, from, to, 0, store->top_shift, found);
}
